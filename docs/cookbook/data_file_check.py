import csv
from pathlib import Path
from statistics import mean


def check_mean_height(student, check):
    with Path(check.file("seedlings.csv")).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["height"]]
    for tray in sorted({row["tray"] for row in rows}):
        expected = mean(float(row["height"]) for row in rows if row["tray"] == tray)
        check.close(student.mean_height(tray), expected, f"The mean height for {tray!r}")
