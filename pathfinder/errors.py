"""The one exception for bad input, and the checks and phrases that its messages share."""

import difflib
import functools
import importlib.util
import inspect
import numbers
import re
import reprlib
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")


class InputError(ValueError):
    """Bad input. The message names the value and says what would do."""


class CodeError(InputError):
    """A user's code has failed. `kind` says how, in a word or two."""

    trace: Any = None  # of the steps that a traced search made until then

    def __init__(self, message: str, kind: str = "exception") -> None:
        super().__init__(message)
        self.kind = kind


_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def quoted(value: object) -> str:
    """Return a value for a message: short, and with control characters spelt out."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return str(value) if int(value).bit_length() < 200 else "a huge number"
    return str(value) if isinstance(value, numbers.Real) else _BRIEF.repr(value)


def first_few(values: Sequence[Any], most: int, joint: str, name: Callable[[Any], str]) -> str:
    """Return the names of the first values, with an ellipsis if there are more."""
    return joint.join([*map(name, values[:most]), *(["…"] if len(values) > most else [])])


def listed(names: Iterable[object], last: str = "or") -> str:
    *head, tail = [str(name) for name in names]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def similar(value: object, choices: Iterable[str]) -> str | None:
    """Return the choice that a mistyped name most likely means."""
    lowered = {choice.lower(): choice for choice in choices}
    typed = value[:60].lower() if isinstance(value, str) else ""
    return next(map(lowered.get, difflib.get_close_matches(typed, lowered, 1)), None)


def unknown(what: str, value: object, choices: Iterable[str]) -> InputError:
    """Return the error for a name that is not among the choices, with the likeliest one."""
    choices = list(choices)
    close = similar(value, choices)
    hint = f"did you mean {close!r}? Choose from" if close else "choose from"
    return InputError(f"unknown {what} {quoted(value)}; {hint} {listed(choices)}")


def warn(message: str) -> None:
    """Warn from the line of the user's that led here."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pathfinder."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def refuse_unknown(given: Iterable[str], known: Collection[str]) -> None:
    """Raise InputError for the first option that a call does not take."""
    for name in given:
        if name not in known:
            raise unknown("option", name, known)


def refusing_unknown_options(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Make a public call raise InputError, where Python would raise TypeError."""
    known = [name for name in inspect.signature(function).parameters if name != "self"]

    @functools.wraps(function)
    def call(*arguments: _P.args, **options: _P.kwargs) -> _R:
        refuse_unknown(options, known)
        return function(*arguments, **options)

    return call


def whole_number(what: str, value: Any, least: int, most: int | None = None) -> int:
    whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    whole |= isinstance(value, float) and value.is_integer()
    if whole and least <= value and (most is None or value <= most):
        return int(value)
    span = f"{least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise InputError(f"{what} is {quoted(value)}; give a whole number {span}")


def is_real(value: object) -> bool:
    """Say whether it is a number, which True and False are not."""
    is_number = type(value) in (float, int) or isinstance(value, numbers.Real)  # the first is quick
    return is_number and type(value) is not bool


def real_number(what: str, value: Any, least: float, most: float) -> float:
    if is_real(value) and least <= value <= most:
        return float(value)
    raise InputError(f"{what} is {quoted(value)}; give a number from {least:,.12g} to {most:,.12g}")


def squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower()).replace("*", "star")


def one_of(what: str, name: object, choices: tuple[str, ...]) -> Any:
    """Return the choice that a name means, whatever its case and spacing."""
    for choice in choices if isinstance(name, str) else ():
        if name == choice or squashed(str(name)) == squashed(choice):
            return choice
    raise unknown(what, name, choices)


def need(module: str, feature: str, extra: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise InputError(
            f'{feature} needs an extra; run pip install ".[{extra}]" in a copy of Pathfinder'
        )
