"""`pathfinder mark`."""

from pathlib import Path
from typing import Any, BinaryIO

from ..classroom.assignments import (
    Assignment,
    checked_support,
    question_on,
    read_assignment,
    usual_scenes,
)
from ..classroom.marking import Row, mark_all
from ..errors import InputError, real_number
from ..formats.code_file import python_file
from ..formats.csv_text import write_table
from ..formats.files import check_writable, replacing
from ..formats.overrides import Overrides
from ..searching.algorithms import algorithm_name
from ..tracing.rules import RULES
from ..wording import amount, counted
from . import terminal, unused
from .solving import check_table_target, open_scene


def set_work(
    sources: list[str], flags: Overrides, against: str | None, function: str | None,
    assignment: Path | None, support: list[Path],
) -> Assignment:  # fmt: skip
    if assignment and (sources or against or function or flags.given()):
        raise InputError(
            "an assignment has its own scenes, references, functions and settings; put them in it"
        )
    work = (
        read_assignment(assignment)
        if assignment
        else _one_question(sources, flags, against, function)
    )
    for name in dict.fromkeys(question.exercises[0].against for question in work.questions):
        if name not in RULES:
            terminal.note(f"Against {name}, paths are checked but the order of expansions is not.")
    return work._replace(support=work.support + checked_support(support))


def _one_question(
    sources: list[str], flags: Overrides, against: str | None, function: str | None
) -> Assignment:
    against = algorithm_name(against or "astar")
    if code := next(filter(python_file, sources), None):
        raise InputError(f"{code} is code, and --on takes a scene; put it among the files to mark")
    scenes = {source: open_scene(source, flags) for source in sources}
    scenes = scenes or usual_scenes(against, flags.open)
    searches = [(scene, scene.options | {"algorithm": against}) for scene in scenes.values()]
    unused.check(flags, searches, reads=["heuristic"], remedy="; use --against astar")
    files = tuple(file for scene in scenes.values() for file in scene.files)
    return Assignment([question_on(scenes, against, function, not sources)], files=files)


def mark(
    files: list[Path], work: Assignment, seconds: float, output: Path | None,
    gradescope: Path | None, as_json: bool,
) -> int:  # fmt: skip
    seconds = real_number("--timeout", seconds, 0.01, 86_400)
    if output:
        check_table_target(output, work.files)
    if gradescope:
        if gradescope.suffix.lower() != ".json" or (
            output and output.resolve() == gradescope.resolve()
        ):
            raise InputError(
                f"{gradescope}: give --gradescope a file of its own, such as results.json"
            )
        check_writable(gradescope, work.files)
    with terminal.progress() as bar:
        task = bar.add_task("Marking", total=len(files))
        rows = mark_all(
            files, work, seconds, lambda share: bar.update(task, completed=share * len(files))
        )
    if as_json:
        terminal.print_json(rows)
    else:
        _describe(rows)
    if output:
        with replacing(output) as target:
            if output.suffix.lower() == ".json":
                target.write(terminal.as_json(rows).encode() + b"\n")
            else:
                _write_csv(target, rows)
    if gradescope:
        with replacing(gradescope) as target:
            target.write(terminal.as_json(_for_gradescope(rows)).encode() + b"\n")
    return terminal.DONE if all(row["passed"] for row in rows) else terminal.FAILED


def _write_csv(target: BinaryIO, rows: list[Row]) -> None:
    flat = [
        [cell for cell in row.items() if cell[0] != "questions"]
        + [
            (f"{part['name']}: {key}", part[key])
            for part in row.get("questions", ())
            for key in ("score", "reason")
        ]
        for row in rows
    ]
    write_table(
        target, [name for name, _ in flat[0]], ([value for _, value in row] for row in flat)
    )


def _for_gradescope(rows: list[Row]) -> dict[str, Any]:
    """Gradescope marks one student at a time, so several files are parts of one submission."""
    tests = []
    for row in rows:
        whole = row | {"name": "", "score": float(row["passed"]), "max_score": 1.0}
        for part in row.get("questions", [whole]):
            names = [row["file"] if rows[1:] or not part["name"] else "", part["name"]]
            tests.append(
                {
                    "name": ": ".join(filter(None, names)),
                    "score": part["score"],
                    "max_score": part["max_score"],
                    "status": "passed" if part["passed"] else "failed",
                    "output": part["reason"],
                }
            )
    formats = {"test_name_format": "text", "test_output_format": "text"}
    return {"score": round(sum(test["score"] for test in tests), 9), **formats, "tests": tests}


def _describe(rows: list[Row]) -> None:
    def verdict(part: Row) -> str:
        if "score" in part:
            return f"{amount(part['score'])} of {amount(part['max_score'])}"
        return "pass" if part["passed"] else "FAIL"

    lines = []
    for row in rows:
        parts = row.get("questions", ())
        lines.append((row["file"], verdict(row), "" if parts else row["reason"]))
        lines += [(f"  {part['name']}", verdict(part), part["reason"]) for part in parts]
    terminal.print_table(("File", "Verdict", "Reason"), lines, left=3)
    passed = sum(row["passed"] for row in rows)
    style = "green" if passed == len(rows) else "red"
    terminal.say(f"{passed:,} of {counted(len(rows), 'file')} passed.", style)
