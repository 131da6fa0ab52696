"""SVG's spelling of elements, numbers, colours and rectangles."""

import base64
import io
from xml.sax.saxutils import quoteattr

from PIL import Image

from ..draw.theme import Colour, hex_code
from ..geometry import Rect


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"


def element(name: str, inside: str = "", /, **attributes: str | float | None) -> str:
    """Return an element round the markup `inside`. In attributes, _ is a hyphen and None omits."""
    start = name + "".join(
        f" {key.replace('_', '-')}={quoteattr(value if isinstance(value, str) else number(value))}"
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{start}>{inside}</{name}>\n" if inside else f"<{start}/>\n"


def paint(kind: str, colour: Colour) -> dict[str, str]:
    """Return the attributes for a fill or a stroke."""
    code = hex_code(colour)[:7]
    return {kind: code} | ({f"{kind}_opacity": number(colour[3])} if colour[3] < 1 else {})


def outline(rect: Rect) -> str:
    """Return a shape as path data."""
    x, y, right, bottom = map(number, (rect.x, rect.y, rect.right, rect.bottom))
    return f"M{x} {y}H{right}V{bottom}H{x}z"


def picture(image: Image.Image, rect: Rect) -> str:
    image.save(file := io.BytesIO(), "PNG")
    source = {"xlink:href": "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()}
    return element("image", **rect._asdict(), preserveAspectRatio="none", **source)
