"""A sheet of drills for each student, and after them the key, in each format."""

import base64
import html
from collections.abc import Callable, Iterator, Sequence

from ..classroom.drills.drill import Drill
from ..classroom.drills.working import INFORMED
from ..formats import typesetting
from ..formats.step_writers import in_markdown, in_tex
from .drills import described, printed, world_in_words
from .page.document import filled

Sheets = Sequence[Sequence[Drill]]
_NAME, _ANSWER = "Name: " + "_" * 32, "Answer: " + "_" * 56


def _numbered(sheets: Sheets) -> Iterator[tuple[str, Drill]]:
    for number, sheet in enumerate(sheets, 1):
        for index, drill in enumerate(sheet, 1):
            yield f"Sheet {number}" + (f", question {index}" if sheet[1:] else ""), drill


def _pdf(sheets: Sheets) -> bytes:
    pages = [
        {"heading": title, "lead": [_NAME, drill.task], "notes": [drill.rules, "", _ANSWER]}
        | {"figure": printed(drill).drawing.for_typesetting()}
        for title, drill in _numbered(sheets)
    ]
    rows = [[title, drill.key] for title, drill in _numbered(sheets)]
    table = {"header": ["Sheet", "Answer"], "rows": rows, "lists": 1, "alignment": "ll"}
    return typesetting.pdf([*pages, {"heading": "Key", "table": table}], "Drills")


def _markdown(sheets: Sheets) -> bytes:
    parts = []
    for title, drill in _numbered(sheets):
        header, *rows = world_in_words(drill)
        table = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
        parts += [f"## {title}", *map(in_markdown, (_NAME, drill.task)), "\n".join(table)]
        parts += map(in_markdown, (drill.rules, _ANSWER))
    keys = (f"- {title}: {in_markdown(drill.key)}" for title, drill in _numbered(sheets))
    return "\n\n".join(["# Drills", *parts, "## Key", "\n".join(keys) + "\n"]).encode()


def _tikz(drill: Drill) -> Iterator[str]:
    scene = drill.scene
    if graph := drill.keys.get("graph"):
        yield r"\begin{tikzpicture}[scale=0.8]"
        for name, node in graph["nodes"].items():
            h = f",label=62:{{\\small $h{{=}}{node['h']}$}}" if drill.algorithm in INFORMED else ""
            x, y = node["at"]
            yield rf"\node[circle,draw{h}] ({name}) at ({x},{y}) {{{name}}};"
        for a, b, cost in graph["edges"]:
            yield rf"\draw ({a}) -- node[fill=white] {{{cost}}} ({b});"
    else:
        yield r"\begin{tikzpicture}[x=13mm,y=-13mm]"
        for y, row in enumerate(drill.keys["map"].split()):
            yield rf"\node[gray] at (-0.8,{y}) {{{y}}};"
            for x, symbol in enumerate(row):
                fill = "black" if symbol == "#" else "black!15" if symbol.isdigit() else "white"
                text = {"#": "", ".": "1", "S": "start", "G": "goal"}.get(symbol, symbol)
                style = f"draw,fill={fill},minimum size=13mm,inner sep=0"
                yield rf"\node[{style}] at ({x},{y}) {{{text}}};"
        yield from (rf"\node[gray] at ({x},-0.8) {{{x}}};" for x in range(scene.grid.width))
    for node, text in drill.badges.items():
        place = f"[shift={{(-4mm,4mm)}}]{node if isinstance(node, str) else '{},{}'.format(*node)}"
        yield rf"\node[circle,draw,fill=white,inner sep=1pt] at ({place}) {{\scriptsize {text}}};"
    yield r"\end{tikzpicture}"


def _tex(sheets: Sheets) -> bytes:
    lines = [r"\documentclass[a4paper,11pt]{article}", r"\usepackage{tikz}", r"\pagestyle{empty}"]
    lines += [r"\setlength{\parindent}{0pt}\setlength{\parskip}{1em}", r"\begin{document}"]
    for title, drill in _numbered(sheets):
        lines += [rf"\section*{{{title}}}", r"Name: \hrulefill", "", in_tex(drill.task), ""]
        lines += [r"\begin{center}", *_tikz(drill), r"\end{center}", in_tex(drill.rules), ""]
        lines += [r"Answer: \hrulefill", r"\newpage"]
    lines.append(r"\section*{Key}")
    lines += (f"{title}: {in_tex(drill.key)}\n" for title, drill in _numbered(sheets))
    return "\n".join([*lines, r"\end{document}", ""]).encode()


def _page(sheets: Sheets) -> bytes:
    parts = []
    for title, drill in _numbered(sheets):
        picture = base64.b64encode(printed(drill).drawing.written_as(".svg")).decode()
        image = (
            f'<img alt="{html.escape(described(drill))}" src="data:image/svg+xml;base64,{picture}">'
        )
        before, after = (
            "".join(f"<p>{html.escape(text)}</p>" for text in texts)
            for texts in ((_NAME, drill.task), (drill.rules, _ANSWER))
        )
        parts.append(f"<section><h2>{title}</h2>{before}{image}{after}</section>")
    keys = "".join(
        f"<li>{title}: {html.escape(drill.key)}</li>" for title, drill in _numbered(sheets)
    )
    parts.append(f"<details><summary>Key</summary><ul>{keys}</ul></details>")
    body = f'<main class="sheets">{"".join(parts)}</main>'
    return filled(body, "Drills", "light").encode()


WRITERS: dict[str, Callable[[Sheets], bytes]] = {
    ".pdf": _pdf,
    ".md": _markdown,
    ".tex": _tex,
    ".html": _page,
}
