"""Colours, from assets/themes."""

import functools
from importlib import resources

import yaml

Colour = tuple[float, float, float, float]
Theme = dict[str, Colour]
THEMES = ("dark", "light")


def asset(*parts: str) -> str:
    return resources.files("pathfinder_app.assets").joinpath(*parts).read_text(encoding="utf-8")


def _colour(code: str) -> Colour:
    red, green, blue, alpha = (part / 255 for part in bytes.fromhex(code[1:].ljust(8, "f")))
    return red, green, blue, alpha


@functools.cache
def load_theme(name: str) -> Theme:
    codes = yaml.load(asset("themes", f"{name}.yaml"), yaml.CSafeLoader)
    return {role: _colour(code) for role, code in codes.items()}
