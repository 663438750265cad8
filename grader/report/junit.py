"""JUnit XML: a suite for each student and exercise, and a test for each step."""

from xml.etree import ElementTree

from grader.judge.result import RIGHT, Result
from grader.report.prose import inert
from grader.report.terminal import step_text

OPENING, CLOSING = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n', "</testsuites>\n"
_ELEMENTS = {"pending": "skipped", "failed": "error"}


def suite(result: Result) -> str:
    # GitLab keeps only the first of equal names, so the student's is part of each.
    name = inert(f"{result.student}.{result.exercise}" if result.student else result.exercise)
    root = ElementTree.Element("testsuite", name=name, tests=str(len(result.steps)))
    for step in result.steps:
        case = ElementTree.SubElement(root, "testcase", classname=name, name=f"{name}.{step.id}")
        if step.status not in RIGHT:
            tag = _ELEMENTS.get(step.status, "failure")
            ElementTree.SubElement(case, tag, message=step.status).text = step_text(step)
    for tag, count in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        root.set(count, str(len(root.findall(f"*/{tag}"))))
    return ElementTree.tostring(root, encoding="unicode") + "\n"
