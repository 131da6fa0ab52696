"""What the user chooses to export."""

from dataclasses import dataclass, field
from pathlib import Path

from .dialogs import Question

PARTS = {
    "question": "The blank question",
    "answer": "The answer figure",
    "key": "The answer key",
    "page": "A web page that replays it",
}
FIGURE_FORMATS = {".svg": "SVG", ".pdf": "PDF", ".png": "PNG"}
KEY_FORMATS = {".md": "Markdown", ".pdf": "PDF", ".csv": "CSV", ".tex": "TeX"}
_FORMATS = {
    "question": FIGURE_FORMATS,
    "answer": FIGURE_FORMATS,
    "key": KEY_FORMATS,
    "page": {".html": "HTML"},
}
SUFFIXES = {suffix: name for formats in _FORMATS.values() for suffix, name in formats.items()}


@dataclass
class Choices:
    parts: set[str] = field(default_factory=lambda: {"question", "answer", "key"})
    figure_format: str = ".svg"
    key_format: str = ".md"
    coordinates: bool = False
    costs: bool = False
    footnotes: bool = True
    tree: bool = False
    keeps_zoom: bool = False
    keeps_step: bool = False

    def include(self, part: str, wanted: bool) -> None:
        (self.parts.add if wanted else self.parts.discard)(part)

    def format_of(self, part: str) -> str:
        return {"key": self.key_format, "page": ".html"}.get(part, self.figure_format)

    def suggestion(self, stem: str) -> str:
        """Return a whole file name for one part, and how the names begin for several."""
        (part, *others) = self.parts
        return stem if others else f"{stem}-{part}{self.format_of(part)}"

    def paths(self, typed: Path) -> dict[str, Path]:
        """Return each part's path. A typed ending is the format of the parts that can have it."""
        suffix, paths = typed.suffix.lower(), {}
        stem = typed.stem if suffix in SUFFIXES else typed.name
        for part in filter(self.parts.__contains__, PARTS):
            fits = suffix in _FORMATS[part]
            name = stem if len(self.parts) == 1 else f"{stem}-{part}"
            paths[part] = typed.parent / (name + (typed.suffix if fits else self.format_of(part)))
        return paths


@dataclass
class ExportDialog(Question):
    """Its text names the search, and its one answer goes on to ask where the files are to go."""

    choices: Choices = field(default_factory=Choices)
    offers: dict[str, str] = field(default_factory=dict)  # the switches of `choices`, and labels
