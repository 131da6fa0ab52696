"""Pictures as maps: light is open."""

import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps

from ..errors import InputError
from ..grid import Grid
from ..scene import Scene
from ..worlds.limits import MAX_CELLS, check_size
from .draft import Draft, Request
from .files import check_readable

_DECODERS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "TIFF", "WEBP")


def open_image(path: Path) -> Image.Image:
    """The whole picture, the right way up, with 8 bits a channel."""
    check_readable(path)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_DECODERS) as file:
            check_size(*file.size)
            image = ImageOps.exif_transpose(file)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"the image has over {MAX_CELLS:,} pixels; scale it down") from None
    except Exception:  # Pillow's decoders raise many kinds
        raise InputError("the image is cut short or damaged; save it again, as PNG") from None
    if image.mode in ("F", "LAB") or (image.mode == "I" and path.suffix.lower() != ".pgm"):
        raise InputError("its pixels are not 8 or 16-bit greys or colours; save it as PNG or .npy")
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return image


def read(path: Path, request: Request) -> Draft:
    image = open_image(path)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    grey = np.asarray(image.convert("L"))
    # Negated, a byte maps white to 1, the darkest grey to 255, and black to a wall.
    return Draft(Grid(-grey if request.take("grey_costs") else grey >= 128))


def write(scene: Scene, file: BinaryIO) -> None:
    Image.fromarray(scene.grid.costs != 0).save(file, "PNG")
