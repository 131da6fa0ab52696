"""Runs a user's Python file for its search, heuristic or problem. No scene ever leads here."""

import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import CodeError, listed
from ..user_functions import blame, check_signature, parameters_of
from ..worlds.problems.shapes import reader_of
from .files import blaming


def python_file(name: str | Path | None) -> Path | None:
    return Path(name) if name and str(name).lower().endswith(".py") else None


def run_file(path: Path, source: bytes, purpose: str) -> dict[str, Any]:
    """Return what the source defines."""
    # Not an import, whose bytecode cache can miss a file saved twice within a second.
    module = sys.modules[f"user_{purpose}"] = types.ModuleType(f"user_{purpose}")
    module.__file__ = str(path)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # for helpers that lie beside it
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except SyntaxError as error:
        place = f"{error.filename or path}{f', line {error.lineno}' if error.lineno else ''}"
        raise CodeError(f"{place}: {error.msg}; correct that line", "syntax error") from error
    except (Exception, SystemExit) as error:
        raise CodeError(blame(error)) from error
    return vars(module)


def problem_in(path: Path, defined: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """Return a file's `problem`, and the options that give it any `heuristic` beside it."""
    if "problem" not in defined:
        remedy = "put --algorithm before it" if "search" in defined else "add problem = ..."
        raise CodeError(f"{path}: this file defines no problem; {remedy}", "wrong signature")
    with blaming(path):
        reader_of(defined["problem"], "problem")
    heuristic = defined.get("heuristic")
    try:
        check_signature(heuristic, "heuristic") if callable(heuristic) else None
    except CodeError:  # it is only a helper
        heuristic = None
    has_own = any(callable(getattr(defined["problem"], name, 0)) for name in ("h", "heuristic"))
    options = {"heuristic": heuristic} if callable(heuristic) and not has_own else {}
    return defined["problem"], options


def load_functions(
    path: Path, source: bytes, names: tuple[str, ...]
) -> dict[str, Callable[..., Any]]:
    """Return those of these functions that the source defines, in order. There is at least one.

    After the first, one that takes other arguments is only a helper with the same name. The name
    "problem" stands for a function that returns what `problem_in` does.
    """
    defined = run_file(path, source, names[-1])
    has_problem = "problem" in defined and not callable(defined.get("search"))
    if names[0] == "problem" and (has_problem or not names[1:]):
        found = problem_in(path, defined)
        return {"problem": lambda: found}
    names = tuple(name for name in names if name != "problem")
    functions: dict[str, Callable[..., Any]] = {}
    for name in names:
        if callable(function := defined.get(name)):
            try:
                check_signature(function, name)
                functions[name] = function
            except CodeError as error:
                if not functions:
                    raise CodeError(f"{path}: {error}", error.kind) from None
    if functions:
        return functions
    wanted = listed(f"def {name}({', '.join(parameters_of(name))})" for name in names)
    raise CodeError(
        f"{path}: no function is named {listed(names)}; add {wanted}", "wrong signature"
    )
