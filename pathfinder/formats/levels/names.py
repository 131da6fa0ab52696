"""What the names in a level say: which things are walls, and which mark the start and the goal."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Self

from ...errors import InputError, listed, quoted, unknown

_WALL = re.compile(
    r"(collision|collider|collide|collidable|wall|obstacle|barrier|blocker|solid)s?"
    r"|blocking|blocked|impassable|unwalkable"
)
_NO_WALL = re.compile(r"no|non|not|(shadow|decor|decoration)s?|non?(block|colli|solid)[a-z]*")
_FILLERS = {"point", "position", "pos", "location", "marker", "level", "the"}
ENDPOINT_WORDS = {  # the likeliest first
    "start": ("player", "hero", "start", "starting", "spawn", "spawnpoint"),
    "goal": ("goal", "exit", "finish"),
}
_MOST_NAMED = 12  # in a note


class WallsNeeded(InputError):
    """Nothing in the map marks walls. The user may choose any of `layers`."""

    layers: tuple[str, ...] = ()
    cause = ""

    @classmethod
    def among(cls, layers: Sequence[str], cause: str, more: str = "") -> Self:
        error = cls(
            f"{cause}; say which layer does, with --walls LAYER or walls=. "
            f"Its layers are {listed(map(quoted, layers), 'and')}{more}"
            if layers
            else f"{cause}, and it has no layer to choose; draw the walls in a layer called Walls"
        )
        error.layers, error.cause = tuple(layers), cause
        return error


@lru_cache(1024)
def words_of(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def denies_walls(name: str) -> bool:
    """As "No collision" and "Wall shadows" do."""
    return any(map(_NO_WALL.fullmatch, words_of(name)))


def sounds_like_walls(name: str) -> bool:
    return any(map(_WALL.fullmatch, words_of(name))) and not denies_walls(name)


def is_only_a_wall(name: str) -> bool:
    """As "Wall 2" is, and "Wall torch" is not."""
    return bool(words := words_of(name)) and all(map(_WALL.fullmatch, words))


def rank_as(endpoint: str, name: str) -> int | None:
    """How well a marker's name fits a start or a goal, from 0; None if it does not."""
    known = ENDPOINT_WORDS[endpoint]
    words = words_of(re.sub(r"(?i)^player", "player ", name)) - _FILLERS
    return min(map(known.index, words)) if words and words <= set(known) else None


def matching(names: Sequence[str], text: str) -> list[str]:
    """The name that is given exactly, or else those in another case, or that fit a * in it."""
    pattern = text.lower().replace("[", "[[]")
    return [text] if text in names else [n for n in names if fnmatchcase(n.lower(), pattern)]


def chosen_from(names: Sequence[str], wanted: Iterable[str], what: str) -> set[str]:
    chosen = set()
    for text in wanted:
        alike = matching(names, text)
        if not alike or (len(alike) > 1 and "*" not in text):
            raise unknown(what, text, names or ["no layers"])
        chosen.update(alike)
    return chosen


def some_of(names: Iterable[object]) -> str:
    """A list for a note, without repeats, and cut short if it is long."""
    texts = [quoted(name) for name in dict.fromkeys(names)]
    if len(texts) > _MOST_NAMED:
        texts[_MOST_NAMED - 1 :] = [f"{len(texts) - _MOST_NAMED + 1:,} more"]
    return listed(texts or ["nothing"], "and")


def the(noun: str, names: Iterable[object]) -> str:
    """Such as "the layers 'A' and 'B'"."""
    distinct = dict.fromkeys(names)
    return f"the {noun}{'s' * (len(distinct) > 1)} {some_of(distinct)}"
