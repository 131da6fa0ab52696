"""A table of steps as Markdown, CSV, TeX or PDF. Names stay text in each."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, BinaryIO, NamedTuple

from ..wording import without_isolates
from . import typesetting
from .csv_text import write_table

_LINES_ON_A_PAGE = 40


class Table(NamedTuple):
    header: list[str]
    rows: list[list[Any]]  # each ends with a list of nodes for each of the last `lists` columns
    lists: int
    notes: list[str]  # sentences that go below it

    @property
    def flat_rows(self) -> list[list[Any]]:
        return [[*row[: -self.lists], *map("; ".join, row[-self.lists :])] for row in self.rows]

    @property
    def alignment(self) -> str:
        return "rl" + "r" * (len(self.header) - 2 - self.lists) + "l" * self.lists


def _write_csv(file: BinaryIO, table: Table) -> None:
    if not str([table.header, table.rows]).isascii():
        file.write(codecs.BOM_UTF8)  # without which Excel garbles it
    write_table(file, table.header, table.flat_rows)


def in_markdown(text: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$^@]", r"\\\g<0>", str(text))


def _write_markdown(file: BinaryIO, table: Table) -> None:
    rule = ["---" + (":" if side == "r" else "") for side in table.alignment]
    rows = table.header, rule, *table.flat_rows
    lines = [f"| {' | '.join(map(in_markdown, row))} |" for row in rows]
    file.write("\n".join([*lines, "", *map(in_markdown, table.notes), ""]).encode())


_GREEK = {  # which pdfLaTeX has only as mathematics
    letter: unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
}
_TEX = str.maketrans(
    {sign: rf"\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "-`'"}  # which would join into dashes and quotation marks
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", '"': r'\texttt{"}'}
    | {"×": r"$\times$", "→": r"$\to$", "∞": r"$\infty$", "√": r"$\surd$", "–": "--"}
    | {
        sign: rf"$\{name.title() if sign.isupper() else name.lower()}$"
        for sign, name in _GREEK.items()
    }
)


def in_tex(text: object) -> str:
    return str(text).translate(_TEX)


def _write_tex(file: BinaryIO, table: Table) -> None:
    r"""Write a fragment for \input. Only a table that may run over a page needs a package."""

    def spelled(row: list[Any]) -> tuple[list[str], list[str]]:
        """Return a row for a page, which has room for one column of nodes, with others under it."""
        *others, last = ([in_tex(text) for text in some] for some in row[first_list:])
        nodes = last + [rf"\textit{{{text}}}" for some in others for text in some]
        return [in_tex(value) for value in row[:first_list]], nodes or [""]

    def line(values: Iterable[str]) -> str:
        return " & ".join(values) + r" \\"

    first_list = len(table.header) - table.lists
    titles = [[title.partition(" (")[0].lower()] for title in table.header[first_list:-1]]
    header, titled = spelled([*table.header[:first_list], *titles, table.header[-1:]])
    body = []
    for taken, (first, *others) in map(spelled, table.rows):
        body.append(line([*taken, first]))  # a line for each node, so that pages can break
        body += (line([""] * len(taken) + [entry]) for entry in others)
        body[-1] += r" \hline"
    is_long = len(body) > _LINES_ON_A_PAGE
    kind = "longtable" if is_long else "tabular"
    lines = [
        r"% This needs \usepackage{longtable}." if is_long else r"\noindent",
        r"{\small\setlength{\tabcolsep}{5pt}\renewcommand{\arraystretch}{1.15}%",
        rf"\begin{{{kind}}}{{{table.alignment[: first_list + 1]}}}",
        line([*header, "; ".join(titled)]) + r" \hline" + (r" \endhead" if is_long else ""),
        *body,
        rf"\end{{{kind}}}}}",
        "",
        r"\medskip\noindent",
        *map(in_tex, table.notes),
    ]
    if not all(map(str.isascii, lines)):
        lines.insert(
            0, "% If pdfLaTeX refuses a name, use LuaLaTeX with a font that has its letters."
        )
    file.write("\n".join([*lines, ""]).encode())


def as_sheet(table: Table) -> dict[str, Any]:
    rows = [
        [cell if isinstance(cell, list | tuple) else str(cell) for cell in row]
        for row in table.rows
    ]
    parts = {
        "alignment": table.alignment,
        "lists": table.lists,
        "header": table.header,
        "rows": rows,
    }
    return {"heading": "Key", "table": parts, "notes": [" ".join(table.notes)]}


def _plain(value: Any) -> Any:
    """A file of text gets names as they are, without the marks that keep their direction."""
    if isinstance(value, list):
        return list(map(_plain, value))
    return without_isolates(value) if isinstance(value, str) else value


_TEXT_WRITERS: dict[str, Callable[[BinaryIO, Table], None]] = {
    ".md": _write_markdown,
    ".csv": _write_csv,
    ".tex": _write_tex,
}
SUFFIXES = *_TEXT_WRITERS, ".pdf"


def write_as(suffix: str, file: BinaryIO, table: Table) -> None:
    if suffix in _TEXT_WRITERS:
        _TEXT_WRITERS[suffix](file, Table._make(map(_plain, table)))
    else:
        file.write(typesetting.pdf([as_sheet(table)]))
