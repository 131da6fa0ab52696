"""Lifts the comments out of a YAML file, and puts them into the file that is saved in its place.

The parser says where each scalar is, and any `#` between two scalars starts a comment.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import yaml

from .files import numbered_lines
from .text_rows import split_comments
from .yaml_file import Place

# Before a scalar's own text: an anchor, a tag and the header of a block, with their comments.
_PREAMBLE = re.compile(r"(?:[&!]\S*\s*(?:#.*\s*)*)*(?:[|>].*)?")


class Comment(NamedTuple):
    place: Place | None  # of a key, a list's item or a map's row; () is the top, and None the end
    text: str
    beside: bool = False  # at the end of that line, and not above it


class _Part(NamedTuple):
    """A key or a value. Only a scalar has text, from `start` to `end`."""

    place: Place
    event: Any
    start: int
    end: int
    leads: bool  # it is a key or a list's item


def _parts(text: str) -> Iterator[_Part]:
    around: list[list[Any]] = []  # of each open collection: place, is a list, parts so far, key
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            around.pop()
            if not around:
                return
        elif isinstance(event, yaml.NodeEvent):
            part: Any = event
            place, leads = (), False
            if around:
                parent, is_list, count, key = around[-1]
                leads = is_list or count % 2 == 0
                key = count if is_list else part.value if leads else key
                place, around[-1][2:] = (*parent, key), (count + 1, key)
            start = end = part.start_mark.index
            if isinstance(event, yaml.CollectionStartEvent):
                around.append([place, isinstance(event, yaml.SequenceStartEvent), 0, None])
            elif preamble := _PREAMBLE.match(text, start, end := part.end_mark.index):
                start = preamble.end()
            yield _Part(place, event, start, end, leads)


def _rows(
    text: str, part: _Part, drawing: Place, legend: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each line of the drawing as its cells and its comment, either of which may be empty."""
    if part.place == drawing and getattr(part.event, "style", None) == "|":
        lines = numbered_lines(text[part.start : part.end])
        yield from split_comments((line for _, line in lines), legend)


def lift(text: str, drawing: Place, legend: Collection[str]) -> tuple[Comment, ...]:
    """`drawing` is the block of text whose rows may have comments too."""
    comments: list[Comment] = []
    position, line = 0, -1
    owner: Place | None = None  # the first key or item on the last line that had any

    def gather(gap: str, below: Place | None) -> None:
        first, _, rest = gap.partition("\n") if owner else ("", "", gap)
        if "#" in first:
            comments.append(Comment(owner, first[first.index("#") :].rstrip(), beside=True))
        if "#" in rest:
            lines = re.sub(r"(?m)^[^#\n]+", "", rest).strip()
            comments.append(Comment(below if owner else (), lines))

    for part in _parts(text):
        if not part.leads and isinstance(part.event, yaml.CollectionStartEvent):
            continue  # a comment above it belongs to its first entry
        if part.start >= position:
            gather(text[position : part.start], part.place)
            # A block's text takes in its last line break, and what follows is not beside it.
            position = part.end - (part.end > part.start and text[part.end - 1] == "\n")
        is_block = getattr(part.event, "flow_style", True) is False
        if part.leads and not is_block and part.event.start_mark.line > line:
            owner, line = part.place, part.event.start_mark.line
        y = 0
        for cells, remark in _rows(text, part, drawing, legend):
            if remark:
                comments.append(Comment((*drawing, y), remark, beside=bool(cells)))
            y += bool(cells)
    gather(text[position:], None)
    return tuple(comments)


def _unfold(text: str, places: set[Place], **style: Any) -> str:
    """Give each of these places a line of its own."""
    root: Any = yaml.compose(text, yaml.CSafeLoader)
    for place in places:
        node = root
        for step in place:
            if isinstance(node, yaml.ScalarNode):
                break
            node.flow_style = False
            is_list = isinstance(node, yaml.SequenceNode)
            node = (node.value if is_list else {k.value: v for k, v in node.value})[step]
    return str(yaml.serialize(root, Dumper=yaml.CSafeDumper, **style))


def _layout(text: str, drawing: Place) -> tuple[dict[Place, int], set[int]]:
    """The line of each place, and the lines that end inside a scalar, where `#` would be text."""
    lines: dict[Place, int] = {}
    inside: set[int] = set()
    for part in _parts(text):
        first = part.event.start_mark.line
        lines.setdefault(part.place, first)
        if rows := sum(1 for _ in _rows(text, part, drawing)):
            lines |= {(*drawing, y): first + 1 + y for y in range(rows)}
        elif part.end > part.start:
            inside.update(range(first + (part.event.style == "|"), part.event.end_mark.line))
    return lines, inside


def restore(text: str, comments: tuple[Comment, ...], drawing: Place, **style: Any) -> str:
    """`text` ends with its grid, and was dumped in this `style`.

    A comment whose place has gone goes above the nearest key around it, or else above the grid.
    """
    known = _layout(text, drawing)[0]
    grid = [place for place in known if len(place) == 1][-1]

    def settled(comment: Comment) -> Comment:
        if (place := comment.place) is None or place in known:
            return comment
        while place not in known:
            place = place[:-1]
        return Comment(place or grid, comment.text)

    comments = tuple(map(settled, comments))
    text = _unfold(text, {comment.place for comment in comments if comment.place}, **style)
    line_of, taken = _layout(text, drawing)
    lines = text.splitlines(keepends=True)
    above: defaultdict[int, list[str]] = defaultdict(list)
    for place, remark, beside in comments:
        at = len(lines) if place is None else line_of[place]
        if beside and at not in taken:
            lines[at] = f"{lines[at][:-1]}  {remark}\n"
            taken.add(at)
        else:
            above[at] += remark.split("\n")
    # The reader refuses a comment below the map that could be a row, unless the document has ended.
    if (ending := above[len(lines)]) and (top := line_of.get((*drawing, 0))):
        first_word = "".join([*above[top], lines[top]]).split()[0]
        if " " not in ending[0].strip() and len(ending[0].strip().encode()) == len(first_word):
            ending.insert(0, "...")
    return "".join(
        "".join(f"{_indent(line)}{remark}".rstrip() + "\n" for remark in above[at]) + line
        for at, line in enumerate([*lines, ""])
    )


def _indent(line: str) -> str:
    return " " * (len(line) - len(line.lstrip(" ")))
