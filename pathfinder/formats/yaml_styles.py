"""Values that say how they are to be laid out in YAML, and the dumper that obeys them."""

from typing import Any

import yaml


class Block(str):
    """Text to write with `|`."""


class OneLine(dict[str, Any]):
    """A mapping to write between braces."""


class LineByLine(dict[str, Any]):
    """A mapping to write with a line for each key."""


class Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def short(number: float) -> float:
    """4.0 is written as 4."""
    return int(number) if number == int(number) and abs(number) < 1e15 else number


def _text(dumper: Any, text: Block) -> Any:
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), "|")


def _mapping(dumper: Any, keys: OneLine | LineByLine) -> Any:
    return dumper.represent_mapping("tag:yaml.org,2002:map", keys.items(), type(keys) is OneLine)


Dumper.add_representer(Block, _text)
Dumper.add_representer(OneLine, _mapping)
Dumper.add_representer(LineByLine, _mapping)
