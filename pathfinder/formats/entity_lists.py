"""The `entities` and the `challenge` of a scene file."""

from typing import Any

from ..errors import InputError
from ..scene import Scene
from ..worlds.world import store_of
from .draft import Draft
from .entity_schema import ChallengeKeys, checked_entity
from .files import on_line
from .scene_schema import SceneFile
from .yaml_file import YamlFile
from .yaml_styles import Inline, LineByLine, OneLine, short


def read_keys(document: YamlFile, keys: SceneFile, draft: Draft) -> None:
    entities = tuple(_given(entity) for entity in keys.entities)
    for index, entity in enumerate(entities):
        with on_line(document.line("entities", index)):
            cells = [entity["at"], *entity.get("route", ())]
            store_of(draft.grid).numbering.indices(cells, f"the {entity['kind']}'s cell")
            if entity["kind"] == "player" and any(e["kind"] == "player" for e in entities[:index]):
                raise InputError("this is a second player; keep one")
    draft.entities = entities or draft.entities
    if keys.challenge:
        draft.challenge = _given(keys.challenge)
        with on_line(document.line("challenge", "solution")):
            store_of(draft.grid).numbering.indices(keys.challenge.solution or [], "the cell")
    if draft.start is None:
        draft.start = next((one["at"] for one in entities if one["kind"] == "player"), None)


def _given(keys: Any) -> dict[str, Any]:
    given = {name: value for name, value in keys if name in keys.model_fields_set}
    return ({"kind": given["kind"]} if "kind" in given else {}) | given


def keys_for(scene: Scene) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if scene.entities:
        keys["entities"] = [OneLine(_plain(one, checked_entity(one))) for one in scene.entities]
    if scene.challenge is not None:
        given = {name: value for name, value in scene.challenge.items() if value is not None}
        keys["challenge"] = LineByLine(_plain(given, ChallengeKeys.checked(given)))
    return keys


def _plain(given: dict[str, Any], checked: Any) -> dict[str, Any]:
    """Return the keys that were given, with their checked values in the forms that YAML takes."""
    values = {name: value for name in given if (value := getattr(checked, name)) not in (None, [])}
    return {
        name: Inline(v) if isinstance(v, list) else short(v) if isinstance(v, float) else v
        for name, v in values.items()
    }
