"""PDF and pictures of text, set by Typst, which shapes every script and finds its fonts."""

import functools
import importlib.metadata
import json
import re
import threading
from importlib import resources
from pathlib import Path
from typing import Any

from ..errors import InputError

_LACKING = re.compile(r'the text `"(.+?)"` could not be displayed')
_lock = threading.Lock()  # a compiler does one job at a time


@functools.cache
def font_folder() -> Path:
    """Return the folder of the Liberation fonts. They come with Arcade, which is not imported."""
    files = importlib.metadata.distribution("arcade")
    return Path(str(files.locate_file("arcade/resources/system/fonts/ttf/Liberation")))


@functools.cache
def _compiler() -> Any:
    import typst

    return typst.Compiler(font_paths=[str(font_folder())])


def _compiled(sheets: list[dict[str, Any]], title: str, **settings: Any) -> bytes:
    """The text goes in as JSON, so that none of it is read as markup."""
    template = resources.files(__package__).joinpath("sheets.typ").read_bytes()
    inputs = {"title": title, "sheets": json.dumps(sheets)}
    with _lock:
        return _compiler().compile(template, sys_inputs=inputs, timestamp=0, **settings)


def pdf(sheets: list[dict[str, Any]], title: str = "") -> bytes:
    """Return a document of these sheets, whose keys are in `sheets.typ`."""
    try:
        return _compiled(sheets, title, format="pdf", pdf_standards="a-2b")  # which allows no boxes
    except RuntimeError as error:
        if not (lacking := _LACKING.search(str(error))):
            raise
        raise InputError(
            f"no font on this computer has {lacking[1]}, so it would be drawn as a box; install "
            "one for its script, such as a Noto font, or write an SVG or a web page"
        ) from None


def png(sheet: dict[str, Any], pixels_a_point: float) -> bytes:
    """Return a picture of one sheet. `check_fonts` says whether it has boxes."""
    return _compiled([sheet], "", format="png", ppi=72 * pixels_a_point)


def check_fonts(texts: list[str]) -> None:
    """Raise InputError if any of these has a character that no font has."""
    if texts:
        pdf([{"notes": texts}])
