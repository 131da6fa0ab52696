"""Loads the function named `heuristic` from a user's Python file. Only `--heuristic` leads here."""

import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import InputError, blame
from .files import blaming, read_bytes


def load_heuristic(path: Path) -> Callable[..., Any]:
    # Not an import, whose bytecode cache can miss a file saved twice within a second.
    with blaming(path):
        source = read_bytes(path)
    module = sys.modules["user_heuristic"] = types.ModuleType("user_heuristic")
    module.__file__ = str(path)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # for helpers that lie beside it
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}; correct that line") from error
    except (Exception, SystemExit) as error:
        raise InputError(blame(error)) from error
    if not callable(function := vars(module).get("heuristic")):
        raise InputError(f"{path}: no function is named heuristic; add def heuristic(cell, goal)")
    return function
