"""Self-contained pages. The templates escape everything that is not marked as an author's."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import jinja2

from grader.judge.paper import Paper
from grader.judge.result import Result
from grader.report.prose import inert, plain
from grader.report.terminal import MARKS, score_text

if TYPE_CHECKING:
    from grader.report.tally import Tally


def _markdown(text: str, inline: bool = False) -> Any:
    from grader.report.markup import markdown

    return markdown(text, inline=inline)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("grader.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters |= {"markdown": _markdown, "plain": plain}
    templates.globals |= {"marks": MARKS, "score_text": score_text, "zip": zip}
    return templates


def _page(template: str, **values: object) -> str:
    return inert(_templates().get_template(template).render(values))


def problem_page(paper: Paper) -> str:
    from grader.report.problem import problem_of

    return _page("problem.html", problem=problem_of(paper), student=paper.variant.student)


def feedback_page(marked: list[tuple[Paper, Result]], *, with_intro: bool = True) -> str:
    """The results must already be the student's view."""
    from grader.report.problem import problem_of

    problems = [(problem_of(paper, charts=with_intro), result) for paper, result in marked]
    return _page(
        "feedback.html", marked=problems, student=marked[0][1].student, with_intro=with_intro
    )


def class_page(title: str, tally: Tally, notices: list[str]) -> str:
    return _page("class.html", title=title, tally=tally, notices=notices)


def embedded(page: str) -> str:
    """A page's style and content, for a notebook's output. The style reaches nothing outside."""
    return (
        page[page.index("<style>") : page.index("</head>")]
        + page[page.index("<main") : page.index("</body>")]
    )
