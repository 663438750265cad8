"""The `grade` command: finding the subcommand, and turning errors into exit statuses."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from grader import __version__
from grader.errors import GraderError, did_you_mean

# By reader: each command's module, and its line in the help.
COMMANDS = {
    "For students": {
        "check": ("check", "Check an exercise. `grade EXERCISE` is short for this."),
        "show": ("show", "Print a problem, with its plots."),
        "hint": ("hint", "Give the next hint for the first open step."),
        "watch": ("watch", "Check again on each save."),
        "quiz": ("quiz", "Answer the written steps at the prompt."),
    },
    "For authors": {
        "new": ("author", "Write a short exercise that works, with its solution."),
        "verify": ("author", "Prove a course right before students see it."),
    },
    "For course staff": {
        "batch": ("staff", "Grade a class from a folder or an LMS download."),
        "export": ("staff", "Make a handout, problem sheets or a platform's autograder."),
        "ci": ("staff", "Grade one submission for a platform. Exports call this."),
    },
}
_MODULES = {name: module for group in COMMANDS.values() for name, (module, _) in group.items()}
HELP = """Auto-graded exercises that read an answer as typed and name the mistake.

\b
Examples:
  grade                   the course, with your progress and what to do next
  grade exercise3         check it; the first time, write its starter files
  grade 3 --step matrix   check one step
  grade new momentum      start writing an exercise
  grade batch class.zip --course exercises --out results
"""


class Grade(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULES.get(cmd_name)
        return getattr(import_module(f"grader.cli.{module}"), cmd_name) if module else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = args and args[0] in (*_MODULES, "--help", "-h", "--version")
        if (
            not named
            and not ctx.resilient_parsing
            and args[1:]
            and "-" not in (args[0][:1], args[1][:1])
        ):
            ctx.fail(f"There is no command {args[0]}.{did_you_mean(args[0], _MODULES)}")
        completing_first_word = ctx.resilient_parsing and not args
        return super().parse_args(ctx, args if named or completing_first_word else ["check", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        from grader.cli.options import exercise_names

        names = exercise_names(ctx, None, incomplete)
        return [*map(CompletionItem, names), *super().shell_complete(ctx, incomplete)]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for reader, commands in COMMANDS.items():
            with formatter.section(reader):
                formatter.write_dl([(name.ljust(6), line) for name, (_, line) in commands.items()])


@click.group(
    "grade",
    cls=Grade,
    help=HELP,
    subcommand_metavar="[EXERCISE | COMMAND ...]",
    epilog="Exit status: 0 all right, 1 not yet, 2 a usage or authoring error.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="stepgrade")
def grade() -> None:
    pass


def main(arguments: list[str]) -> int:
    try:
        return grade.main(arguments, "grade", standalone_mode=False) or 0
    except click.Abort:
        return 130
    except click.ClickException as error:
        error.show()
        message = error.format_message()
    except (GraderError, OSError, RecursionError) as error:
        from grader.report.prose import inert

        message = str(error)
        if isinstance(error, OSError) and error.strerror:
            message = f"{error.filename or 'A file'} cannot be used: {error.strerror}."
        elif isinstance(error, RecursionError):
            message = "The exercise's model is too deep. Split it into several exercises."
        click.echo(inert(message), file=sys.stderr)
    if "--json" in arguments:
        import json

        click.echo(json.dumps({"error": message}))
    return 2


def run() -> NoReturn:
    """The entry point. It owns the process, so it may tune it for a short life."""
    from grader.report.screen import tolerate_any_console

    # Before numpy loads. Forked children inherit this, and confined ones need it.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    gc.set_threshold(100_000)
    sys.setrecursionlimit(5000)
    tolerate_any_console()
    status = main(sys.argv[1:])
    with contextlib.suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)  # tearing down numpy takes longer than a check
