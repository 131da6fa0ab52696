"""The landscape's characters and props, made from Kenney's CC0 pictures, which come with Arcade."""

import arcade.resources
from PIL import Image, ImageFilter

# A file, and how far its hue is turned, in 256ths.
_PROPS = {
    "flag": ("items/flagRed1", -25),  # it comes in the frontier's orange
    "crate": ("tiles/boxCrate_double", 0),
    "lever": ("tiles/leverLeft", 0),
    "red lock": ("tiles/lockRed", -14),
    "yellow lock": ("tiles/lockYellow", 0),
    "green lock": ("tiles/lockYellow", 42),
    "blue lock": ("tiles/lockYellow", 110),
    **{f"{hue} key": (f"items/key{hue.title()}", 0) for hue in ("blue", "green", "yellow")},
    "red key": ("items/keyRed", -14),
    **{metal: (f"items/coin{metal.title()}", 0) for metal in ("bronze", "silver", "gold")},
}
_POLE = 0.085  # where a flag stands, as a share of its width
_DARK, _LIGHT = (11, 14, 20), (242, 244, 248)  # without a light edge, red is lost to protanopes


def _open(file: str) -> Image.Image:
    with Image.open(arcade.resources.resolve(f":resources:images/{file}.png")) as image:
        return image.convert("RGBA")


def _character(who: str, pose: str) -> Image.Image:
    first, *others = who.split("_")
    file = f"animated_characters/{who}/{first}{''.join(map(str.title, others))}_{pose}"
    return _open(file).crop((0, 22, 96, 128))


def _prop(name: str) -> Image.Image:
    file, turn = _PROPS[name]
    image = _open(file)
    hue, *rest = image.convert("RGB").convert("HSV").split()
    turned = Image.merge("HSV", [hue.point(lambda value: (value + turn) % 256), *rest])
    image = Image.merge("RGBA", [*turned.convert("RGB").split(), image.getchannel("A")])
    if name != "flag":
        return image.crop(image.getbbox())
    # Its pole goes in the middle, where a character has its feet.
    flag = image.resize((round(0.7 * image.width), image.height))
    return flag.crop((round((2 * _POLE - 1) * flag.width), 0, flag.width, flag.height))


def cut_out(name: str, height: int) -> Image.Image:
    """Return a prop, or a character in a pose such as `robot/walk3`, with an edge round it."""
    image = _prop(name) if name in _PROPS else _character(*name.split("/"))
    edge = min(max(round(1.3 * image.height / height), 3), 8)
    image = image.crop((-edge, -edge, image.width + edge, image.height + edge))
    edged = Image.new("RGBA", image.size, _LIGHT if name == "flag" else _DARK)
    edged.putalpha(image.getchannel("A").filter(ImageFilter.MaxFilter(2 * edge + 1)))
    edged.alpha_composite(image)
    size = max(round(height * image.width / image.height), 1), height
    return edged.resize(size, Image.Resampling.LANCZOS)
