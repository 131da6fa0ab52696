"""The table that a student works by hand: each step, the node expanded, and the frontier after."""

import math
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import InputError, listed
from ..kernels.problem import LEAST_F, LEAST_H
from ..tracing.moments import CellState
from ..tracing.traces import Trace, bookkeeper
from ..wording import outcome, printable
from .files import check_writable, replacing
from .tables import write_table

MOST_STEPS, MOST_WAITING = 1000, 50
_LINES_ON_A_PAGE = 40


class _Table(NamedTuple):
    header: list[str]
    rows: list[list[Any]]  # each ends with a list, the frontier
    notes: list[str]  # sentences that go below it

    @property
    def flat_rows(self) -> list[list[Any]]:
        return [[*taken, "; ".join(frontier)] for *taken, frontier in self.rows]


def check_steps_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"{path}: the steps cannot be written like this; use {listed(WRITERS)}")
    check_writable(path, inputs)


def write_steps(trace: Trace[Any, Any, Any], path: Path) -> str:
    """Write Markdown, CSV or TeX, by the file's ending. Returns a sentence on what was left out."""
    check_steps_target(path)
    table, left_out = _table(trace), _left_out(trace)
    with replacing(path) as file:
        WRITERS[path.suffix.lower()](file, table._replace(notes=table.notes + left_out))
    return " ".join(left_out)


def _left_out(trace: Trace[Any, Any, Any]) -> list[str]:
    steps, notes = trace.result.expanded, []
    if steps > MOST_STEPS:
        notes.append(f"The table has the first {MOST_STEPS:,} of {steps:,} steps.")
    if trace._history.waiting[: MOST_STEPS + 1].max() > MOST_WAITING:
        notes.append(f"A row names only the first {MOST_WAITING} nodes of the frontier.")
    return notes


def _table(trace: Trace[Any, Any, Any]) -> _Table:
    algorithm, result = bookkeeper(trace), trace.result
    if algorithm.policy.takes == LEAST_H:
        values, pattern = "h", "{}"
    elif algorithm.steering != "none":
        weight = trace._history._ranks.policy.weight
        values, pattern = "ghf", "{} + " + f"{weight:g} × " * (weight != 1) + "{} = {}"
    else:
        values, pattern = "g" * (algorithm.policy.takes == LEAST_F), "{}"

    def figures(state: CellState[Any]) -> list[str]:
        return [_figure(getattr(state, value)) for value in values]

    def entry(state: CellState[Any]) -> str:
        return _name(state.cell) + (f": {pattern.format(*figures(state))}" if values else "")

    rows = []
    for step in range(min(result.expanded, MOST_STEPS) + 1):
        moment, taken = trace.at(step), [""] * (1 + len(values))
        if (node := moment.current) is not None:
            taken = [_name(node), *figures(moment.cell(node))]
        bound = [] if moment.bound is None else [_figure(moment.bound)]
        frontier = [entry(state) for state in moment.upcoming(MOST_WAITING)]
        if more := moment.frontier_size - len(frontier):
            frontier.append(f"and {more:,} more")
        rows.append([step, *taken, *bound, frontier])
    legend = f" ({pattern.format(*values)})" if values else ""
    header = ["Step", "Expanded", *values, *["Bound"] * len(bound), f"Frontier{legend}"]
    return _Table(header, rows, [_ending(result)])


def _ending(result: Any) -> str:
    if not len(result.path):
        return f"{outcome(result.status)}."
    path = result.path if isinstance(result.path, list) else list(map(tuple, result.path.tolist()))
    if len(path) > MOST_STEPS:
        return f"The path has {result.steps:,} steps and costs {_figure(result.cost)}."
    return f"The path is {' → '.join(map(_name, path))}, and it costs {_figure(result.cost)}."


def _name(node: Any) -> str:
    return printable(node).replace("\n", " ")


def _figure(value: float) -> str:
    """Exact if four decimals do that, and otherwise as short as someone would write it by hand."""
    if value == math.inf:
        return "∞"
    if value < 1:
        return f"{value:.4g}"
    decimals = 4 if math.isclose(value, round(value, 4), rel_tol=1e-12) else 2
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def _write_csv(file: BinaryIO, table: _Table) -> None:
    write_table(file, table.header, table.flat_rows)


def _write_markdown(file: BinaryIO, table: _Table) -> None:
    def escaped(text: object) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$^@]", r"\\\g<0>", str(text))

    rule = ["---:", "---", *["---:"] * (len(table.header) - 3), "---"]
    rows = table.header, rule, *table.flat_rows
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in rows]
    file.write("\n".join([*lines, "", *map(escaped, table.notes), ""]).encode())


_TEX = str.maketrans(
    {sign: rf"\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "-`'"}  # which would join into dashes and quotation marks
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", '"': r'\texttt{"}'}
    | {"×": r"$\times$", "→": r"$\to$", "∞": r"$\infty$"}
)


def _write_tex(file: BinaryIO, table: _Table) -> None:
    """A fragment for \\input. Only a table that may run over a page needs a package."""

    def line(values: Iterable[object]) -> str:
        return " & ".join(str(value).translate(_TEX) for value in values) + r" \\"

    body = []
    for *taken, frontier in table.rows:  # a line for each waiting node, so that pages can break
        first, *others = frontier or [""]
        body.append(line([*taken, first]))
        body += (line([""] * len(taken) + [entry]) for entry in others)
        body[-1] += r" \hline"
    is_long = len(body) > _LINES_ON_A_PAGE
    kind = "longtable" if is_long else "tabular"
    lines = [
        r"% This needs \usepackage{longtable}." if is_long else r"\noindent",
        rf"\begin{{{kind}}}{{rl{'r' * (len(table.header) - 3)}l}}",
        line(table.header) + r" \hline" + r" \endhead" * is_long,
        *body,
        rf"\end{{{kind}}}",
        "",
        r"\medskip\noindent",
        *(note.translate(_TEX) for note in table.notes),
    ]
    file.write("\n".join([*lines, ""]).encode())


WRITERS: dict[str, Callable[[BinaryIO, _Table], None]] = {
    ".md": _write_markdown,
    ".csv": _write_csv,
    ".tex": _write_tex,
}
