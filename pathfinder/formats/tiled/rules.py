"""Which layers, tiles and objects are walls, and what the others cost."""

from collections import defaultdict
from typing import NamedTuple

from ..levels.markers import is_endpoint
from ..levels.names import denies_walls, is_only_a_wall, sounds_like_walls, words_of
from .choosing import Choice, kinds_of, label_of
from .level import Leaf
from .properties import Classes, Properties, cost_in, solidity
from .sources import Thing, Tile

# In layers with these names, the shapes inside tiles are for touching, and not for blocking.
_TOUCHED = {"coin", "gem", "item", "pickup", "collectible", "ladder", "trigger", "enemy", "enemie"}


class Role(NamedTuple):
    """What a layer is for."""

    leaf: Leaf
    properties: Properties  # with those of its groups
    is_walls: bool  # everything in it is a wall
    may_block: bool  # its tiles and objects may be walls by their names or their shapes

    @property
    def name(self) -> str:
        return self.leaf.layer.name


class Rules:
    """`findings` holds, for each kind of thing that deserves a note, the names that it concerns.

    A verdict is True for a wall, False for what says that it is none, and None if nothing says.
    """

    def __init__(self, classes: Classes, choice: Choice | None) -> None:
        self.classes, self._choice = classes, choice
        self.findings: dict[str, list[str]] = defaultdict(list)
        self.is_marked = choice is not None  # something says where walls are, or what cells cost

    def role(self, leaf: Leaf) -> Role:
        properties: Properties = {}
        is_walls, may_block, is_by_name = False, True, False
        for layer in leaf.trail:  # a layer overrules its group
            properties |= (own := self.classes.of(layer))
            if (is_solid := solidity(own)) is not None:
                is_walls, may_block, is_by_name = is_solid, is_solid, False
            elif sounds_like_walls(layer.name) or sounds_like_walls(layer.of_class):
                is_walls = may_block = is_by_name = True
            elif denies_walls(layer.name):
                is_walls = may_block = is_by_name = False
            elif _TOUCHED & {word.removesuffix("s") for word in words_of(layer.name)}:
                may_block = False
        if self._choice:
            is_walls = any(layer.name in self._choice.layers for layer in leaf.trail)
        elif is_by_name:
            self.findings["named"].append(leaf.layer.name)
        self.is_marked |= is_walls
        return Role(leaf, properties, is_walls, may_block and not self._choice)

    def tile_verdict(self, role: Role, tile: Tile, own: Properties) -> bool | None:
        if role.is_walls:
            return True
        if self._choice:
            return not self._choice.kinds.isdisjoint([label_of(tile), *kinds_of(tile)])
        if tile.entry.of_class and not self.classes.members:
            self.findings["classless"].append(tile.entry.of_class)
        return self._own_verdict(role, own, (tile.entry.of_class,))

    def thing_verdict(
        self, role: Role, thing: Thing, own: Properties, are_walls_named: bool
    ) -> bool | None:
        names, tile = thing.names, thing.tile
        kinds = [thing.of_class, *([label_of(tile), *kinds_of(tile)] if tile else [])]
        if self._choice and self._choice.kinds.intersection(kinds):
            return True
        if not role.is_walls:
            verdict = False if self._choice else self._own_verdict(role, own, names)
            return False if verdict is None and is_endpoint(names) else verdict
        if (verdict := solidity(own)) is None:
            is_other = are_walls_named and any(names) and not any(map(sounds_like_walls, names))
            is_marker = is_endpoint(names) or (is_other and not solidity(role.properties))
            verdict = not is_marker and thing.shape.text is None
        if not verdict:
            self.findings["markers"].append(next(filter(None, names), "unnamed"))
        return verdict

    def _own_verdict(self, role: Role, own: Properties, names: tuple[str, ...]) -> bool | None:
        verdict = solidity(own)
        if verdict is None and role.may_block and any(map(is_only_a_wall, names)):
            self.findings["called"].append(role.name)
            verdict = True
        self.is_marked |= bool(verdict)
        return verdict

    def cost(self, role: Role, own: Properties) -> float | None:
        if (cost := cost_in(role.properties | own, role.name)) is not None:
            self.findings["costs"].append(role.name)
            self.is_marked = True
        return cost
