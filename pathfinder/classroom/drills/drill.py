"""A drill, as a question for paper and as a series of clicks."""

from typing import Any, NamedTuple

from ...scene import Scene


class Ask(NamedTuple):
    """One click: on one of the `choices`, or on a node if there are none."""

    prompt: str
    right: Any
    objections: dict[Any, str]  # to every other choice or node
    choices: tuple[str, ...] = ()
    about: Any = None  # a node to point out
    badge: str = ""  # that the right node then wears


class Drill(NamedTuple):
    kind: str
    algorithm: str
    keys: dict[str, Any]  # of its scene, as in a scene file
    scene: Scene
    task: str
    rules: str
    answer: Any
    key: str  # the answer in words
    asks: list[Ask]
    badges: dict[Any, str] = {}  # noqa: RUF012  (on the nodes that are shown as expanded)
    path: tuple[Any, ...] = ()  # that is shown

    @property
    def question(self) -> str:
        return f"{self.task} {self.rules}"

    def as_json(self) -> dict[str, Any]:
        names = "kind", "algorithm", "question", "answer"
        shown = {"order": list(self.badges), "path": self.path} if self.path else None
        return (
            {name: getattr(self, name) for name in names}
            | {"scene": self.keys}
            | ({"picture": shown} if shown else {})
        )
