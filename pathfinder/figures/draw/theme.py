"""Colours, from figures/themes."""

import functools
from importlib import resources

import yaml

Colour = tuple[float, float, float, float]
Theme = dict[str, Colour]
PAPER = "paper"  # for print; its file has only what differs from the light theme
THEMES = ("dark", "light", PAPER)
RAMP_STEPS = 16
_RAMPS = {"order": ("first", "last"), "truth": ("vague", "exact")}
_FILLS = ("frontier", "both", "only_first", "only_second", "too_high", "clearance", "range")
_SEEN_THROUGH = ("start", "unit", "accent")


def _colour(code: str) -> Colour:
    red, green, blue, alpha = (part / 255 for part in bytes.fromhex(code[1:].ljust(8, "f")))
    return red, green, blue, alpha


def hex_code(colour: Colour) -> str:
    """Return it as CSS does, with an opacity only if it has one."""
    parts = colour[:3] if colour[3] == 1 else colour
    return "#" + bytes(round(255 * part) for part in parts).hex()


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


def _read(file: str) -> Theme:
    source = resources.files("pathfinder.figures").joinpath("themes", f"{file}.yaml").read_bytes()
    codes = yaml.load(source, yaml.CSafeLoader)
    return {role: _colour(code) for role, code in codes.items()}


@functools.cache
def load_theme(name: str, landscape: bool = False) -> Theme:
    """Return a theme, with the blends for a graph's nodes, such as `order 3` and `pale order 3`."""
    if landscape:
        return load_theme(name) | _read("landscape")
    theme = (_read("light") if name == PAPER else {}) | _read(name)
    theme |= {"numeral": theme["ink"], "behind_numeral": theme["ground"]}
    fills = {role: theme[role] for role in _FILLS} | {
        f"{ramp} {level}": mixed(theme[low], theme[high], level / (RAMP_STEPS - 1))
        for ramp, (low, high) in _RAMPS.items()
        for level in range(RAMP_STEPS)
    }
    pale = {f"pale {role}": mixed(fill, theme["ground"], 0.5) for role, fill in fills.items()}
    clear = {f"clear {role}": (*theme[role][:3], 0.3) for role in _SEEN_THROUGH}
    return fills | pale | clear | theme
