"""The keys of a scene's entities, with a model for each kind, and of its challenge."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple, Union

from pydantic import BeforeValidator, Field

from ..doors import COLOURS, Cell
from ..errors import InputError, listed, one_of, quoted
from ..searching.algorithms import CLASSIC
from .key_types import CellKey, CellsKey, Cost, choice
from .search_schema import HeuristicName, Weight
from .yaml_file import Model

MOST_ENTITIES, MOST_WALLS = 1000, 200
SCORES = "cost", "expanded", "total-cost", "time"
Colour: Any = choice("colour", COLOURS)
Classic: Any = choice("hunter's algorithm", CLASSIC)
Score: Any = choice("score", SCORES)


class Hunter(NamedTuple):
    """A unit that searches, as the rules of a game know it."""

    at: Cell
    steering: dict[str, Any]  # options of `search`
    speed: float
    route: tuple[Cell, ...] = ()  # a round, which ends where it began
    sight: float = 0  # within which it leaves that round for the player
    delay: float = 0  # until it comes out


class EntityKeys(Model):
    at: CellKey

    def hunters(self) -> list[Hunter]:
        return []


class PlayerKeys(EntityKeys):
    """The character that you walk to the goal. Hunters then come for it."""

    kind: Literal["player"]


class DoorKeys(EntityKeys):
    """A wall until its key is held, or its switch is on."""

    kind: Literal["door"]
    key: Colour = COLOURS[0]
    open: bool = Field(False, description="It is open at first, and its switch closes it.")


class KeyKeys(EntityKeys):
    """It opens every door of its colour, for good."""

    kind: Literal["key"]
    key: Colour = COLOURS[0]


class SwitchKeys(EntityKeys):
    """Each step onto it opens the closed doors of its colour, and closes the open ones."""

    kind: Literal["switch"]
    key: Colour = COLOURS[0]


class HunterKeys(EntityKeys):
    algorithm: Classic = "astar"
    weight: Weight = 1.0
    heuristic: HeuristicName = None
    speed: float = Field(1, gt=0, le=10, description="As a multiple of the player's.")

    def hunters(self) -> list[Hunter]:
        steering = {"algorithm": self.algorithm, "weight": self.weight, "heuristic": self.heuristic}
        return [Hunter(self.at, steering, self.speed)]


class ChaserKeys(HunterKeys):
    """It heads for the player, or for the goal if there is none."""

    kind: Literal["chaser"]


class PatrolKeys(HunterKeys):
    """It walks a round, and chases the player while that is near."""

    kind: Literal["patrol"]
    route: CellsKey = Field([], description="The cells that it visits, before it returns.")
    sight: Cost = Field(3, description="How near the player must be, in cells.")

    def hunters(self) -> list[Hunter]:
        return [super().hunters()[0]._replace(route=(*self.route, self.at), sight=self.sight)]


class SpawnerKeys(HunterKeys):
    """It lets out one chaser after another."""

    kind: Literal["spawner"]
    count: int = Field(3, ge=1, le=50, description="How many chasers it has.")
    every: Cost = Field(4, description="The time from each chaser to the next.")

    def hunters(self) -> list[Hunter]:
        (first,) = super().hunters()
        return [first._replace(delay=self.every * index) for index in range(self.count)]


KINDS: dict[str, type[EntityKeys]] = {
    "player": PlayerKeys,
    "door": DoorKeys,
    "key": KeyKeys,
    "switch": SwitchKeys,
    "chaser": ChaserKeys,
    "patrol": PatrolKeys,
    "spawner": SpawnerKeys,
}


def _with_kind(entity: Any) -> Any:
    if not isinstance(entity, dict) or "kind" not in entity:
        raise InputError(
            f"{quoted(entity)} is not an entity; write {{kind: door, at: [4, 2]}}, where the kind "
            f"is {listed(KINDS)}"
        )
    return entity | {"kind": one_of("kind of entity", entity["kind"], tuple(KINDS))}


AnyEntity: Any = Annotated[
    Union[*KINDS.values()], Field(discriminator="kind"), BeforeValidator(_with_kind)
]


def checked_entity(entity: dict[str, Any]) -> Any:
    """Return an entity as its kind's model, which fills in the keys that it leaves out."""
    given = {key: value for key, value in _with_kind(entity).items() if value not in (None, (), [])}
    return KINDS[given["kind"]].checked(given)


def hunters_among(entities: Iterable[dict[str, Any]]) -> list[Hunter]:
    return [hunter for entity in entities for hunter in checked_entity(entity).hunters()]


class ChallengeKeys(Model):
    """A game: place walls to raise the score, or walk the player to the goal in the least time."""

    walls: int = Field(0, ge=0, le=MOST_WALLS, description="How many may be placed.")
    score: Score = Field(
        "cost",
        description="The cost or the expansions of the scene's search; the total-cost of it and "
        "of every chaser's; or the time that the player takes.",
    )
    par: Cost | None = Field(None, description="The best score that is known.")
    solution: CellsKey = Field(None, description="Walls or steps that reach par, for hints.")
    moral: str = Field("", description="What the level teaches, shown once it is won.")
