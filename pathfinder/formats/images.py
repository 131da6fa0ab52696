"""Pictures as maps: light is open. A raster's pixels are the costs themselves."""

import warnings
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, TiffImagePlugin

from ..errors import InputError
from ..grid import Grid
from ..scene import Scene
from ..worlds.limits import MAX_CELLS, check_size
from . import rasters
from .art import Art, Picture
from .draft import Draft, Request
from .files import check_readable
from .openings import find_openings

_DECODERS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "TIFF", "WEBP")
_SAMPLE_FORMAT, _SIGNED, _FLOAT, _GDAL_NO_DATA = 339, (2,), (3,), 42113  # TIFF's tags
_USUAL_TIFF = "save it as a little-endian TIFF of one band, with LZW, Deflate or no compression"

# Pillow can unpack 64-bit floats, to 32 bits, but its table of TIFF's pixels leaves them out.
TiffImagePlugin.OPEN_INFO.setdefault((b"II", 1, _FLOAT, 1, (64,), ()), ("F", "F;64F"))


def _decoded(path: Path) -> Image.Image:
    """The whole picture, the right way up. Its `info` also has what a raster's numbers need."""
    check_readable(path)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_DECODERS) as file:
            check_size(*file.size)
            tags = getattr(file, "tag_v2", {})
            file.info["no_data"] = float(tags[_GDAL_NO_DATA]) if _GDAL_NO_DATA in tags else None
            file.info["is_signed"] = tags.get(_SAMPLE_FORMAT) == _SIGNED
            if file.format == "PPM" and file.mode in "LI" and file.tile[0][0].startswith("ppm"):
                file.info["white"] = file.tile[0][3][-1]
            file.info["is_raster"] = file.mode == "F" or (file.mode == "I" and bool(tags))
            is_big_endian = getattr(tags, "prefix", b"") == b"MM"
            if file.info["is_raster"] and is_big_endian and file.tile[0][0] == "libtiff":
                # Pillow would swap its bytes twice.
                raise InputError(f"this TIFF is compressed and big-endian; {_USUAL_TIFF}")
            return ImageOps.exif_transpose(file)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"the image has over {MAX_CELLS:,} pixels; scale it down") from None
    except Exception:  # Pillow's decoders raise many kinds
        remedy = _USUAL_TIFF if path.suffix.lower().startswith(".tif") else "save it again, as PNG"
        raise InputError(f"the image is cut short, damaged or unusual; {remedy}") from None


def _as_picture(image: Image.Image) -> Image.Image:
    if image.mode == "LAB" or image.info["is_raster"]:
        raise InputError("its pixels are not 8 or 16-bit greys or colours; save it as PNG")
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return image


def open_image(path: Path) -> Image.Image:
    """With 8 bits a channel."""
    return _as_picture(_decoded(path))


def art_of(path: Path) -> Art:
    return partial(_paint, path.absolute())


def _paint(path: Path, side: int) -> Picture:
    try:
        image = _on_white(open_image(path)).convert("RGBA")
    except InputError as error:
        return Picture(None, (0.5, 0.5), (1, 0), (0, 1), notes=(f"{path.name}: {error}.",))
    width, height = image.size
    image.thumbnail((side, side))
    x, y = image.width / width, image.height / height
    return Picture(image, (x / 2, y / 2), (x, 0), (0, y))


def _on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))


def read(path: Path, request: Request) -> Draft:
    image, is_grey_costs = _decoded(path), request.take("grey_costs")
    if request.take("raw_costs") or image.info["is_raster"]:
        if is_grey_costs:
            raise InputError("these pixels are read as the costs themselves; leave out grey_costs")
        return rasters.read(_numbers(image), rasters.wall_values(request), image.info["no_data"])
    if "walls" in request.settings:
        raise InputError(
            "walls names one of a picture's numbers, so it needs --raw-costs; add that"
        )
    picture = _on_white(_as_picture(image)).convert("L")
    grey = np.asarray(picture)
    if is_grey_costs:
        # Negated, a byte maps white to 1, the darkest grey to 255, and black to a wall.
        return Draft(Grid(-grey), _art=art_of(path))
    shades = picture.histogram()
    is_dark, is_shaded = not any(shades[128:]), sum(shades[1:224]) > grey.size / 2
    is_doubtful = is_dark or is_shaded or image.mode[0] == "I" or image.info["no_data"] is not None
    note = (
        "Read this as a picture in which dark pixels are walls. Add --raw-costs if the pixels' "
        "numbers are the costs, or --grey-costs if darker is more expensive."
    )
    is_open = grey >= 128
    return Draft(
        Grid(is_open),
        notes=(note,) * is_doubtful,
        openings=find_openings(is_open),
        _art=art_of(path),
    )


def _numbers(image: Image.Image) -> np.ndarray:
    """One for each pixel: its grey, or its place in the palette. A transparent pixel has NaN."""
    values = np.asarray(image)
    if values.ndim == 3:
        colours = values[..., : len(image.mode.removesuffix("A"))]
        if (colours != colours[..., :1]).any():
            raise InputError(
                "raw costs need one number a pixel, and this has colours; save one band"
            )
        values = values[..., 0]
    if white := image.info.get("white"):  # Pillow has stretched a PGM's numbers to fill their type
        values = np.rint(values * (white / (255 if image.mode == "L" else 65535)))
    if image.info["is_signed"] and image.mode == "L":
        values = values.view(np.int8)
    if image.has_transparency_data:
        values = np.where(np.asarray(image.convert("RGBA"))[..., 3], values, np.nan)
    return values


def write(scene: Scene, file: BinaryIO) -> None:
    Image.fromarray(scene.grid.costs != 0).save(file, "PNG")
