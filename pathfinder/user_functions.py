"""What a user's `search` or `heuristic` must look like, and how its failures are described."""

import dis
import inspect
import re
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .errors import CodeError

PARAMETERS = {"search": ("problem",), "heuristic": ("node", "goal")}
# As code names its files, which in a frozen program is not as `__file__` does.
_OURS = (lambda: 0).__code__.co_filename.removesuffix("user_functions.py")


class HeuristicName(str):
    """The name of a function that is known to be a heuristic, whatever it is called."""


def parameters_of(name: str) -> tuple[str, ...]:
    return PARAMETERS["heuristic" if is_heuristic_name(name) else "search"]


def is_heuristic_name(name: str) -> bool:
    """Say whether it is such as heuristic, foodHeuristic or h2. Any other is taken for a search."""
    pattern = r"(?!.*search).*heuristic.*|h\d*|h_.*"
    return isinstance(name, HeuristicName) or bool(re.fullmatch(pattern, name.lower()))


def is_heuristic_parameter(name: str) -> bool:
    return is_heuristic_name(name) or bool(re.fullmatch(r"hf.*|heur.*|estimat.*", name.lower()))


def call_search(function: Callable[..., Any], problem: Any) -> Any:
    """Call a search as its course would. AIPython's is a class, with a method that searches."""
    answer = function(problem, **_further_arguments(function, problem))
    return answer.search() if isinstance(function, type) and hasattr(answer, "search") else answer


def _undecorated(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function inside a decorator that hands on whatever it is given."""
    is_wrapper = (
        inspect.isfunction(function) and function.__code__.co_flags & inspect.CO_VARKEYWORDS
    )
    if not is_wrapper or function.__code__.co_argcount > 1:
        return function
    inner = [*filter(inspect.isfunction, inspect.getclosurevars(function).nonlocals.values())]
    return inner[0] if len(inner) == 1 else function


def _further_arguments(function: Callable[..., Any], problem: Any) -> dict[str, Any]:
    try:
        others = list(inspect.signature(_undecorated(function)).parameters.values())[1:]
    except ValueError:  # some functions that are written in C have no signature
        return {}
    is_ours = getattr(function, "__name__", "") == "search"  # whose defaults stand
    given = {"graph_search": True}
    for one in others:  # as CS188's has nullHeuristic for its default
        if is_heuristic_parameter(one.name) or is_heuristic_name(
            getattr(one.default, "__name__", "")
        ):
            given[one.name] = problem.h
    named = (one for one in others if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY))
    wanted = (one.name for one in named if not is_ours or one.default is one.empty)
    return {name: given[name] for name in wanted if name in given}


def _lines_run(error: BaseException) -> list[tuple[str, int]]:
    lines = ((f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__))
    return [line for line in lines if not line[0].startswith(_OURS)]


def place_of(culprit: Any) -> str:
    """Return "file, line n: " for a user's function, or for where their code raised an exception.

    That is the last line that ran in the file that we called. It is "" if there is none.
    """
    if isinstance(culprit, BaseException):
        lines = _lines_run(culprit)
    else:
        code = getattr(inspect.unwrap(culprit), "__code__", None) if callable(culprit) else None
        lines = [(code.co_filename, code.co_firstlineno)] if code else []
    lines = [line for line in lines if not line[0].startswith(_OURS)]
    own = [line for line in lines if line[0] == lines[0][0]]
    return "{}, line {}: ".format(*own[-1]) if own else ""


def blame(error: BaseException) -> str:
    """Return an exception from a user's code, with its place."""
    text = "the code called exit()" if isinstance(error, SystemExit) else str(error)
    text = text if len(text) <= 300 else text[:300] + "…"
    text = f"{place_of(error)}{type(error).__name__}: {text}".removesuffix(": ")
    lines = _lines_run(error)
    first, last = (Path(lines[end][0] if lines else "") for end in (0, -1))
    is_in_helper = first.name != last.name and last.is_file()
    is_in_helper = is_in_helper and last.resolve().parent == first.resolve().parent
    return f"{text} (in {last.name}, line {lines[-1][1]})" if is_in_helper else text


def is_deliberate(error: BaseException) -> bool:
    """Say whether a user's code exited or used `raise`, as against failing by accident."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if isinstance(error, SystemExit) or not last:
        return isinstance(error, SystemExit)
    code = last.tb_frame.f_code
    is_raised = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return is_raised and not code.co_filename.startswith(_OURS)


def check_signature(function: Callable[..., Any], name: str) -> None:
    try:
        signature = inspect.signature(function)
    except ValueError:  # some functions that are written in C have none
        return
    stand_in = SimpleNamespace(h=None)
    others = {} if is_heuristic_name(name) else _further_arguments(function, stand_in)
    try:
        signature.bind(*parameters_of(name), **others)
    except TypeError:
        raise CodeError(
            f"{name} takes ({', '.join(signature.parameters)}); "
            f"write def {name}({', '.join(parameters_of(name))})",
            "wrong signature",
        ) from None
