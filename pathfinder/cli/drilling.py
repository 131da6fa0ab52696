"""`pathfinder drill`."""

from itertools import islice
from pathlib import Path

from ..classroom.drills.kinds import KINDS, drills
from ..errors import InputError, listed, one_of, whole_number
from ..figures.drill_sheets import WRITERS
from ..formats.files import check_writable, replacing
from ..wording import counted
from . import terminal

_MOST_SHEETS = 1000


def drill(
    kinds: list[str], algorithm: str | None, world: str | None, seed: int, count: int,
    output: Path | None, as_json: bool,
) -> None:  # fmt: skip
    """Each sheet has one drill of each kind that is named."""
    if output and output.suffix.lower() not in WRITERS:
        raise InputError(f"{output}: drills cannot be written like this; use {listed(WRITERS)}")
    if output:
        check_writable(output)
    kinds = [one_of("kind of drill", kind, tuple(KINDS)) for kind in kinds or ["order"]]
    sources = {kind: drills(kind, algorithm, world, seed) for kind in kinds}
    every = zip(*(sources[kind] for kind in kinds), strict=False)
    sheets = list(islice(every, whole_number("--count", count, 1, _MOST_SHEETS)))
    if output:
        with replacing(output) as file:
            file.write(WRITERS[output.suffix.lower()](sheets))
        terminal.say(f"Wrote {counted(count, 'sheet')} and the key to {output}")
    if as_json:
        terminal.print_json([one.as_json() for sheet in sheets for one in sheet])
    elif not output:
        print(WRITERS[".md"](sheets).decode(), end="")
