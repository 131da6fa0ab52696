"""Picture and film files. Films are written a frame at a time, so length costs no memory."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from pathfinder import InputError
from pathfinder.formats.files import replacing

STILLS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
VECTORS = ".svg", ".pdf"
FILMS = (".gif", ".mp4")
_UNCHANGED = 255  # the transparent entry of a frame's palette
# H.264 needs even sides. Players guess at an untagged matrix, and ffmpeg's own is BT.601.
_TO_BT709 = (
    "pad=ceil(iw/2)*2:ceil(ih/2)*2,"
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
)

AddFrame = Callable[[Image.Image], object]


def write_still(picture: Image.Image, path: Path) -> None:
    with replacing(path) as file:
        picture.save(file, STILLS[path.suffix.lower()], quality=95)


@contextmanager
def film(path: Path, size: tuple[int, int], fps: int) -> Iterator[AddFrame]:
    with replacing(path) as file:
        yield from (_gif if path.suffix.lower() == ".gif" else _mp4)(file, size, fps)


def _gif(file: BinaryIO, size: tuple[int, int], fps: int) -> Iterator[AddFrame]:
    """Write a GIF a frame at a time, since Pillow's own writer holds every frame."""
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
    """Run ffmpeg, since imageio-ffmpeg's own writer never looks at its exit status."""
    with tempfile.TemporaryFile() as log:
        encoder = _start_ffmpeg(file.name, size, fps, log)

        def failure() -> InputError:
            encoder.communicate()
            log.seek(0)
            said = log.read().decode(errors="replace").strip().partition("\n")[0].strip()
            return InputError(
                f"ffmpeg did not finish the film ({said or f'exit status {encoder.returncode}'}); "
                "check the free space, or record a .gif"
            )

        def add(picture: Image.Image) -> None:
            assert encoder.stdin
            try:
                encoder.stdin.write(picture.tobytes())
                encoder.stdin.flush()
            except OSError:
                raise failure() from None

        try:
            yield add
            encoder.communicate()
        finally:
            if encoder.returncode is None:  # the film was abandoned
                encoder.kill()
                encoder.communicate()
        if encoder.returncode or not Path(file.name).stat().st_size:
            raise failure()


def _start_ffmpeg(
    target: str, size: tuple[int, int], fps: int, log: IO[bytes]
) -> subprocess.Popen[bytes]:
    import imageio_ffmpeg

    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {fps} -i -"
    output = f"-vf {_TO_BT709} -c:v h264 -crf 18 -bitexact -f mp4 -y"
    arguments = [*f"-v error -xerror {source} {output}".split(), target]
    try:
        return subprocess.Popen(
            [imageio_ffmpeg.get_ffmpeg_exe(), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=log,
        )
    except (OSError, RuntimeError) as error:
        raise InputError(
            f"ffmpeg could not be started ({error}); install the mp4 extra again, or record a .gif"
        ) from None
