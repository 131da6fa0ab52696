"""The landscape's character and flag, made from Kenney's CC0 pictures, which come with Arcade."""

import arcade.resources
from PIL import Image, ImageFilter

_CHARACTER = "animated_characters/female_adventurer/femaleAdventurer_{}.png"
_FLAG = "items/flagRed1.png"
_POLE = 0.085  # where it stands, as a share of the flag's width
_TO_CRIMSON = -25  # 256ths of a turn of hue; the flag comes in the frontier's orange
_DARK, _LIGHT = (11, 14, 20), (242, 244, 248)  # without a light edge, red is lost to protanopes


def _open(file: str) -> Image.Image:
    with Image.open(arcade.resources.resolve(f":resources:images/{file}")) as image:
        return image.convert("RGBA")


def _flag() -> Image.Image:
    """Return the flag with its pole in the middle, where a character has its feet."""
    image = _open(_FLAG)
    hue, *rest = image.convert("RGB").convert("HSV").split()
    turned = Image.merge("HSV", [hue.point(lambda value: (value + _TO_CRIMSON) % 256), *rest])
    flag = Image.merge("RGBA", [*turned.convert("RGB").split(), image.getchannel("A")])
    flag = flag.resize((round(0.7 * flag.width), flag.height))
    return flag.crop((round((2 * _POLE - 1) * flag.width), 0, flag.width, flag.height))


def cut_out(name: str, height: int) -> Image.Image:
    """Return `flag`, or a pose (`idle`, `jump`, or `walk0` to `walk7`), with an edge round it."""
    image = _flag() if name == "flag" else _open(_CHARACTER.format(name)).crop((0, 22, 96, 128))
    edge = max(round(1.3 * image.height / height), 3)
    image = image.crop((-edge, -edge, image.width + edge, image.height + edge))
    edged = Image.new("RGBA", image.size, _LIGHT if name == "flag" else _DARK)
    edged.putalpha(image.getchannel("A").filter(ImageFilter.MaxFilter(2 * edge + 1)))
    edged.alpha_composite(image)
    size = max(round(height * image.width / image.height), 1), height
    return edged.resize(size, Image.Resampling.LANCZOS)
