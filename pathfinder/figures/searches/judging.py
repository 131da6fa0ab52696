"""Holds a user's own search up against the rule and the guarantee of a built-in one."""

from dataclasses import replace
from typing import Any, NamedTuple

from ...classroom.exercises import Exercise
from ...scene import Scene
from ...tracing.rules import Mistake
from ...tracing.traces import first_mistake
from ...wording import capital
from . import algorithms
from .runs import Run, runnable


class Verdict(NamedTuple):
    is_correct: bool
    text: str
    step: int | None = None  # at which it went wrong
    mistake: Mistake | None = None


def judge(scene: Scene, run: Run, reference: dict[str, Any]) -> Verdict:
    """Judge a search by the h that it was given, whichever the reference steers by."""
    result, name = run.result, run.result.algorithm
    rule = f"the rule of {algorithms.label(reference['algorithm'])}"
    if result.status == "blocked":
        return Verdict(False, f"{run.outcome}.")
    options = runnable(scene, reference | {"heuristic": run.options.get("heuristic")})
    mistake = first_mistake(result, *scene._question, **options)
    fault = run.failure
    if result.status in ("found", "unreachable") and options.get("visit") != "none":
        exercise = Exercise(scene.name, replace(scene, options=options), options["algorithm"])
        if found := exercise.fault_in_path(result):
            fault = found[1]
    ending = f"{fault}." if run.failure else (f"{capital(fault)}." if fault else "")
    if mistake:
        text = f"{name} breaks {rule}: {mistake.text}. {ending}"
        return Verdict(False, text.strip(), mistake.step, mistake)
    if run.failure:
        return Verdict(False, f"{name} follows {rule} until it fails. {ending}", result.expanded)
    if fault:
        return Verdict(False, f"{name} follows {rule} at every step, but {fault}.", result.expanded)
    return Verdict(True, f"{name} follows {rule} at every step on this scene. Any tie is allowed.")
