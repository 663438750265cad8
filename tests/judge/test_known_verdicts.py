import pytest
import yaml

from support import DATA, FOUR_RIGHT, cases, mark, verdict, write

SCENARIOS = yaml.safe_load((DATA / "cases/scenarios.yaml").read_bytes())
# Names that describe the same symptom.
ALIKE = [
    {"scale", "log-base"},
    {"shape", "transposed", "broadcast", "wrong-axis"},
    {"overflow", "clipping"},
    {"missing-term", "chain-factor", "wrong-variable", "precedence", "eps"},
]
# What the grader says of these differs from the label. The first is a sign error too.
NAMED_OTHERWISE = {
    "minus does not reach the bias": "sign",
    "bias gradient summed over": None,
    "column minus row": None,
}


@pytest.mark.parametrize("case", SCENARIOS, ids=lambda case: case["name"])
def test_scenarios(case):
    code = f"{FOUR_RIGHT}\n\n{case['append']}" if "append" in case else case.get("code")
    steps = mark(DATA / "exercises" / f"{case['exercise']}.yaml", case.get("sheet"), code)
    for step, wanted in case["expect"].items():
        assert {steps[step].status, verdict(steps[step])} & set(
            wanted if isinstance(wanted, list) else [wanted]
        )
    for step, text in case.get("mentions", {}).items():
        assert text in steps[step].feedback.lower()


@pytest.mark.parametrize("case", cases("formulas.jsonl"), ids=lambda case: case["why"])
def test_formulas(tmp_path, case):
    exercise = {
        "title": "T",
        "variables": {name: {"range": ends} for name, ends in case["variables"].items()},
        "steps": [{"id": "q0", "kind": "formula", "prompt": "P", "answer": case["reference"]}],
    }
    step = mark(
        write(tmp_path, {"e.yaml": yaml.safe_dump(exercise)}) / "e.yaml", f"q0: {case['answer']}"
    )["q0"]
    assert step.status == ("correct" if case["equivalent"] else "wrong")


@pytest.mark.parametrize(
    "case", cases("functions.jsonl"), ids=lambda case: f"{case['function']}: {case['why']}"
)
def test_functions(case):
    path = DATA / "exercises" / f"{case['exercise']}.yaml"
    step = mark(path, code=case["source"], only=[case["function"]])[case["function"]]
    assert step.status in (["correct"] if case["correct"] else ["wrong", "partial", "error"])
    if case["mistake"] not in (None, "other"):
        label = next(
            (each for why, each in NAMED_OTHERWISE.items() if why in case["why"]), case["mistake"]
        )
        assert step.diagnosis in next((alike for alike in ALIKE if label in alike), {label})
