"""Places, changes and removes a scene's entities, and sets its challenge."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.classroom.challenges.par import Par, find_par
from pathfinder.figures.geometry import Cell
from pathfinder.formats.entity_schema import KINDS, MOST_ENTITIES, checked_entity

from ...model.blocking import without_par
from ...shell.shared import Shared

Keys = dict[str, Any]
PAR_SECONDS = 5


class Casting:
    def __init__(self, shared: Shared) -> None:
        self._shared, self._document = shared, shared.document
        self.kind = next(iter(KINDS))  # that a click places
        self._templates: dict[str, Keys] = {}  # the settings that each kind was last given
        self._chosen_at: Cell | None = None

    def at(self, cell: Cell | None) -> Keys | None:
        return next((one for one in self._document.scene.entities if one["at"] == cell), None)

    @property
    def chosen(self) -> Keys | None:
        """Return the entity whose settings are on show."""
        entity = self.at(self._chosen_at)
        return entity if entity and entity["kind"] == self.kind else None

    @property
    def settings(self) -> Keys:
        """Return those of the chosen entity, or else of the next to be placed."""
        return self.chosen or {"kind": self.kind, "at": (0, 0)} | self._templates.get(self.kind, {})

    def choose_kind(self, kind: str) -> None:
        self.kind, self._chosen_at = kind, None

    def _swap(self, old: Keys, new: Keys | None) -> None:
        cast = (new if one is old else one for one in self._document.scene.entities)
        self._document.cast(one for one in cast if one)

    def _has_room(self, cell: Cell) -> bool:
        board = self._document.board
        return board.contains(cell) and board.is_free(cell) and not self.at(cell)

    def take(self, cell: Cell) -> bool:
        """Choose the entity on a cell, or place one there. Returns whether one was there before."""
        entities = self._document.scene.entities
        if found := self.at(cell):
            self.kind, self._chosen_at = found["kind"], cell
        elif not self._has_room(cell):
            self._shared.notices.say("An entity needs open ground.")
        elif len(entities) >= MOST_ENTITIES:
            self._shared.notices.say(f"A scene can have {MOST_ENTITIES:,} entities.")
        else:
            self._chosen_at = None
            others = [one for one in entities if not one["kind"] == self.kind == "player"]
            self._document.cast([*others, self.settings | {"at": cell}])
            self._chosen_at = cell
            if self.kind == "player":
                self._document.move(0, cell)
        return bool(found)

    def move_chosen(self, cell: Cell) -> None:
        if (entity := self.chosen) and self._has_room(cell):
            self._swap(entity, entity | {"at": cell})
            self._chosen_at = cell
            if entity["kind"] == "player":
                self._document.move(0, cell)

    def route_chosen(self, cell: Cell) -> None:
        """Have it walk to a cell and back, if it is of a kind that has a route."""
        entity, board = self.chosen, self._document.board
        has_route = entity and "route" in KINDS[entity["kind"]].model_fields
        if (
            entity
            and has_route
            and cell != entity["at"]
            and board.contains(cell)
            and board.is_free(cell)
        ):
            self._swap(entity, entity | {"route": [cell]})

    def remove(self, cell: Cell) -> None:
        if entity := self.at(cell):
            self._swap(entity, None)

    def set(self, name: str, value: Any) -> None:
        """Change a setting. One that its kind refuses raises InputError."""
        value = getattr(checked_entity(self.settings | {name: value}), name)
        self._templates.setdefault(self.kind, {})[name] = value
        if entity := self.chosen:
            self._swap(entity, entity | {name: value})
            self._document.commit()

    # The challenge

    def set_rule(self, name: str, value: Any) -> None:
        rules = without_par(self._document.scene.challenge) or {}
        self._document.edit(challenge=rules | {name: value})

    def set_challenge(self, is_on: bool) -> None:
        has_player = any(one["kind"] == "player" for one in self._document.scene.entities)
        rules = {"score": "time"} if has_player else {"walls": 5, "score": "cost"}
        self._document.edit(challenge=rules if is_on else None)

    def set_algorithm(self, algorithm: str) -> None:
        self._shared.settings.change(algorithm=algorithm)
        self._document.edit(options=self._shared.settings.to_save)

    def set_moral(self, moral: str) -> None:
        self._document.edit(challenge=(self._document.scene.challenge or {}) | {"moral": moral})
        self._document.commit()

    def find_par(self) -> None:
        scene = replace(self._document.scene, options=self._shared.settings.to_save)
        work: Callable[[], Par] = partial(find_par, scene, PAR_SECONDS)
        keep = partial(self._keep_par, scene, self._document.state.problem)
        self._shared.tasks.start("par", "Looking for par…", work, keep)

    def _keep_par(self, scene: pf.Scene, problem: int, par: Par) -> None:
        document, say = self._document, self._shared.notices.say
        if document.state.problem != problem:
            say("The scene changed while par was being found. Find it again.")
        elif not par.cells:
            is_walked = (scene.challenge or {}).get("score") == "time"
            say("No way past the hunters was found." if is_walked else "No wall raises the score.")
        else:
            found = {"par": round(par.score, 6), "solution": par.cells}
            document.commit()
            document.edit(options=scene.options, challenge=(scene.challenge or {}) | found)
            document.commit()
            say(
                "No score can be better than this par."
                if par.is_proven
                else f"This par is the best that was found in {PAR_SECONDS} seconds."
            )
