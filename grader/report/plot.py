"""A chart in a terminal, in braille dots."""

from itertools import pairwise
from typing import Any

import click

from grader.key.charts import Chart, Series
from grader.report.prose import plain
from grader.report.screen import Screen

ROWS, COLUMNS = 12, 60
_COLOURS = ("cyan", "red", "green", "yellow", "magenta", "blue")
_MARKERS = "ox+#@%"


def _axis(low: float, high: float, room: int) -> tuple[dict[int, str], float, float, int]:
    """Labels by cell, the two ends, and the number of cells. Each label is at a cell's middle."""
    ticks = Chart.ticks(low, high)
    step = ticks[1] - ticks[0]
    ticks = [ticks[0] - step] * (ticks[0] > low + step / 1e6) + ticks
    ticks += [ticks[-1] + step] * (ticks[-1] < high - step / 1e6)
    apart = max(room // (len(ticks) - 1), 1)
    half = step / apart / 2
    labels = {at * apart: f"{round(tick, 12):g}" for at, tick in enumerate(ticks)}
    return labels, ticks[0] - half, ticks[-1] + half, max(labels) + 1


def draw_chart(screen: Screen, chart: Chart, indent: int) -> None:
    import plotille

    x_ends, y_ends = chart.extent()
    y_labels, bottom, top, rows = _axis(*y_ends, ROWS + 2)
    margin = indent + max(map(len, y_labels.values()))
    x_labels, left, right, columns = _axis(*x_ends, min(screen.width - margin - 8, COLUMNS))
    # plotille rounds to the nearest dot, so a cell's edge is half a dot before its first.
    dx, dy = (right - left) / columns / 4, (top - bottom) / rows / 8
    canvas = plotille.Canvas(columns, rows, left + dx, bottom + dy, right + dx, top + dy)
    legend = []
    for at, series in enumerate(each for each in chart.series if each.x):
        colour = _COLOURS[at % len(_COLOURS)]
        # Without colour, every series but the first needs a letter to be told apart.
        few = not series.joined and len(series.x) < 30
        lettered = few or (at and not screen.colour)
        marker = _MARKERS[(at - 1) % len(_MARKERS)] if lettered else None
        _trace(canvas, series, colour, marker)
        legend.append(screen.styled(f"{marker or '⠒⠒'} {plain(series.label)}", colour))
    screen.paragraph(plain(chart.title), indent)
    screen.paragraph(chart.y_label, indent, "dim")
    for at, row in enumerate(canvas.plot("\n").replace("\u2800", " ").split("\n")):
        label = y_labels.get(rows - 1 - at, "")
        screen.line(
            label.rjust(margin),
            " +" if label else " |",
            row if screen.colour else click.unstyle(row),
        )
    rule, numbers = "".join("+" if at in x_labels else "-" for at in range(columns)), ""
    for at, label in x_labels.items():
        start = margin + 2 + at - len(label) // 2
        numbers += label.rjust(start + len(label) - len(numbers)) * (start > len(numbers))
    screen.line(" " * (margin + 2), rule)
    screen.line(numbers)
    screen.line(" " * (margin + 2), screen.styled(chart.x_label.center(columns), "dim"))
    screen.line(" " * (margin + 2), "   ".join(legend))


def _trace(canvas: Any, series: Series, colour: str, marker: str | None) -> None:
    points = list(zip(series.x, series.y, strict=True))
    if series.joined and not marker:
        for start, end in pairwise(points):
            canvas.line(*start, *end, color=colour)
    else:
        for x, y in points[:: 1 + series.joined * (len(points) // 25)]:
            canvas.point(x, y, color=colour, marker=marker)
