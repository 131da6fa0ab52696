"""Marks students' files and folders."""

import os
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CodeError, InputError, real_number, refusing_unknown_options
from ..formats.table import as_path, load
from ..jit import cancellable
from ..progress import Report, progress_bar
from ..scene import Scene
from ..searching.algorithms import AlgorithmName, algorithm_name
from ..searching.batches import usable_cores
from ..searching.own_search import OwnRun
from ..wording import printable
from .assignments import (
    Assignment,
    Question,
    checked_support,
    question_on,
    read_assignment,
    usual_scenes,
)
from .exercises import Exercise, Success, attempt_of
from .mistakes import mistake_in
from .programs import SearchProgram
from .submissions import open_submission

Source = str | os.PathLike[str]
Row = dict[str, Any]
_EXPLAINED = "missed path", "costlier path", "longer path", "broken order", "no end", "timeout"


class Verdict(NamedTuple):
    passed: bool
    reason: str
    expanded: int = 0


@refusing_unknown_options
def mark(
    files: Source | Iterable[Source],
    on: Source | Scene[Any] | Iterable[Source | Scene[Any]] | None = None,
    against: AlgorithmName = "astar",
    function: str | None = None,
    *,
    assignment: Source | None = None,
    support: Source | Iterable[Source] = (),
    timeout: float = 10,
) -> list[Row]:
    """Run each student's file or folder, and return a dict of `file`, `passed` and `reason` for it.

    This is not a sandbox: a file can do whatever you can.

    on          the scenes to test on; by default, small ones on which every classic mistake shows
    against     the algorithm that the students had to write
    function    the name of the function to mark; by default search, or as the course names it
    assignment  a YAML file of questions, in place of those three. A row then also has `score`,
                `max_score` and `questions`.
    support     folders of the course's own modules, which the students' code imports
    timeout     in seconds, for one file on one scene
    """
    paths, against = list(map(as_path, _several(files))), algorithm_name(against)
    if assignment is not None and (on is not None or function or against != "astar"):
        raise InputError("an assignment has its own scenes, references and functions; give only it")
    if assignment is not None:
        work = read_assignment(as_path(assignment))
    else:
        sources = _several(() if on is None else on)
        scenes = {}
        for place, one in enumerate(sources, 1):
            name = (one.name or f"scene {place}") if isinstance(one, Scene) else str(one)
            scenes[name] = one if isinstance(one, Scene) else load(one)
        question = question_on(scenes or usual_scenes(against), against, function, not scenes)
        work = Assignment([question])
    work = work._replace(
        support=work.support + checked_support(list(map(as_path, _several(support))))
    )
    with progress_bar("Marking") as report:
        return mark_all(paths, work, real_number("timeout", timeout, 0.01, 86_400), report)


def _several(values: Any) -> list[Any]:
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def mark_all(
    paths: Sequence[Path], assignment: Assignment, seconds: float, report: Report
) -> list[Row]:
    """Mark them in order. A core has one file at a time, so each gets its whole time limit."""
    stop, questions = threading.Event(), assignment.questions

    def work(path: Path, question: Question) -> Verdict:
        with cancellable(stop):
            return _judge(path, question, seconds, assignment.support)

    pool = ThreadPoolExecutor(usable_cores())
    try:
        futures = [[pool.submit(work, path, question) for question in questions] for path in paths]
        every = [future for own in futures for future in own]
        while unfinished := wait(every, 0.1).not_done:  # Windows cannot interrupt an endless wait
            report(1 - len(unfinished) / len(every))
        verdicts = ([future.result() for future in own] for own in futures)
        return [_row(path, assignment, own) for path, own in zip(paths, verdicts, strict=True)]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _row(path: Path, assignment: Assignment, verdicts: list[Verdict]) -> Row:
    row: Row = {"file": str(path), "passed": all(verdict.passed for verdict in verdicts)}
    if not assignment.has_points:
        return row | {"reason": verdicts[0].reason}
    parts = list(map(_scored, assignment.questions, verdicts))
    failures = (f"{part['name']}: {part['reason']}" for part in parts if not part["passed"])
    row |= {"reason": next(failures, "correct on every question")}
    return (
        row
        | {key: _total(part[key] for part in parts) for key in ("score", "max_score")}
        | {"questions": parts}
    )


def _total(points: Iterable[float]) -> float:
    return round(sum(points), 9)  # so that 0.1 and 0.2 make 0.3


def _scored(question: Question, verdict: Verdict) -> Row:
    met = [one for one in question.thresholds if verdict.expanded <= one.expanded]
    score = _total([question.points, *(one.points for one in met)]) if verdict.passed else 0.0
    reason = verdict.reason
    missed = [one.expanded for one in question.thresholds if one not in met]
    if verdict.passed and missed:
        reason += f"; that is {verdict.expanded:,} in all, and {max(missed):,} or fewer earn more"
    scores = {"score": score, "max_score": _total([question.most_points])}
    return {"name": question.name, "passed": verdict.passed, "reason": reason} | scores


def _judge(path: Path, question: Question, seconds: float, support: tuple[Path, ...]) -> Verdict:
    """Report the first fault, so that an endless loop is waited for only once."""
    exercises, first = question.exercises, question.exercises[0]
    where, cause, successes = "", "", list[Success]()
    try:
        program = open_submission(
            path, seconds, first.against, question.function, first.takes_heuristic, support
        )
        if question.has_usual_scenes and not isinstance(program, SearchProgram):
            exercises = [one for one in exercises if one.has_cells]  # names give it no clue
        with ExitStack() as stack:
            runs = _runs(program, exercises, stack) if isinstance(program, SearchProgram) else []
            try:
                for place, exercise in enumerate(exercises):
                    where = f" on {exercise.name}"
                    if isinstance(program, SearchProgram):
                        successes.append(exercise.mark_search(runs[place]))
                    else:
                        successes.append(exercise.mark_heuristic(program))
            except CodeError as error:
                if runs and error.kind in _EXPLAINED:
                    cause = mistake_in(list(map(attempt_of, runs)), first.against)
                raise
    except InputError as error:
        kind, text = error.kind if isinstance(error, CodeError) else "error", str(error)
        text = f"it {cause}; {text.removesuffix('; look for an endless loop')}" if cause else text
        return Verdict(False, _one_line(f"{kind}{where}: {text}"))
    kind = "search" if isinstance(program, SearchProgram) else "heuristic"
    remarks = (
        f"{one.name}: {success.remark}" for one, success in zip(exercises, successes, strict=True)
    )
    reason = _one_line(f"correct {kind} on {'; on '.join(remarks)}")
    return Verdict(True, reason, sum(success.expanded for success in successes))


def _runs(program: SearchProgram, exercises: Sequence[Exercise], stack: ExitStack) -> list[OwnRun]:
    """Run a search on each scene in turn, as far as the first on which Python has to be stopped."""
    cases = [(exercise.world(stack), exercise.limit) for exercise in exercises]
    return [
        OwnRun(record, *case) for record, case in zip(program.run_on(cases), cases, strict=False)
    ]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")
