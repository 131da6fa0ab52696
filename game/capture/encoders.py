"""Picture and film files. Films are written a frame at a time, so length costs no memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from pathfinder.frontend import replacing

STILLS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
FILMS = (".gif", ".mp4")
_UNCHANGED = 255  # the transparent entry of a frame's palette

AddFrame = Callable[[Image.Image], object]


def write_still(picture: Image.Image, path: Path) -> None:
    with replacing(path) as file:
        picture.save(file, STILLS[path.suffix.lower()], quality=95)


@contextmanager
def film(path: Path, size: tuple[int, int], fps: int) -> Iterator[AddFrame]:
    with replacing(path) as file:
        yield from (_gif if path.suffix.lower() == ".gif" else _mp4)(file, size, fps)


def _gif(file: BinaryIO, size: tuple[int, int], fps: int) -> Iterator[AddFrame]:
    """Pillow's own writer holds every frame, so this feeds its encoder one at a time."""
    before, frames = None, 0

    def add(picture: Image.Image) -> None:
        nonlocal before, frames
        pixels = np.asarray(picture.convert("RGBX")).view(np.uint32)[..., 0]
        changed = np.ones(pixels.shape, bool) if before is None else pixels != before
        changed[0, 0] |= not changed.any()
        left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        # Only what changed shares the frame's palette, which keeps colours true and files small.
        strip = Image.frombytes(
            "RGB", (int(changed.sum()), 1), pixels[changed].tobytes(), "raw", "RGBX"
        )
        strip = strip.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)
        indices = np.full((bottom - top, right - left), _UNCHANGED, np.uint8)
        indices[changed[top:bottom, left:right]] = np.asarray(strip)[0]
        frame = Image.fromarray(indices)
        frame.putpalette(bytes(strip.getpalette() or ()).ljust(768, b"\0"))
        # GIF counts in hundredths of a second, so the rounding is spread over the frames.
        duration = 10 * (round(100 * (frames + 1) / fps) - round(100 * frames / fps))
        options = {"transparency": _UNCHANGED, "disposal": 1, "include_color_table": True}
        file.writelines(GifImagePlugin.getdata(frame, (left, top), duration=duration, **options))
        before, frames = pixels, frames + 1

    file.writelines(GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})[0])
    yield add
    file.write(b";")


def _mp4(file: BinaryIO, size: tuple[int, int], fps: int) -> Iterator[AddFrame]:
    import imageio_ffmpeg

    options = ["-f", "mp4", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-crf", "18", "-bitexact"]
    encoder = imageio_ffmpeg.write_frames(
        file.name, size, fps=fps, quality=None, macro_block_size=1, output_params=options
    )
    encoder.send(None)
    try:
        yield lambda picture: encoder.send(picture.tobytes())
    finally:
        encoder.close()
