"""The Scenes tab: a gallery of lessons, bundled scenes and recent files."""

import weakref
from functools import partial
from typing import TYPE_CHECKING

import arcade
import numpy as np
from PIL import Image
from pyglet.math import Mat4

from pathfinder.formats.overrides import Overrides

from ..model.gallery import Card
from ..model.geometry import Rect, Space
from ..ui.glyphs import BOLD, SMALL
from ..ui.painter import Painter
from ..ui.theme import Theme
from ..ui.widgets import Ui
from .screen import Screen

if TYPE_CHECKING:
    from ..window import AppWindow

_CARD_WIDTH, _CARD_HEIGHT, _GAP = 190, 172, 12


def _thumbnail(picture: np.ndarray, theme: Theme) -> arcade.Texture:
    ground, mud, wall = (255 * np.array(theme[role]) for role in ("ground", "mud", "wall"))
    solid, muddy = picture[..., :1] / 255, picture[..., 1:] / 255
    colours = (ground + (mud - ground) * muddy) * (1 - solid) + wall * solid
    image = Image.fromarray(colours.round().astype(np.uint8))
    factor = max(256 // max(image.size), 1)  # so that smoothing leaves the cells square
    image = image.resize((image.width * factor, image.height * factor), Image.Resampling.NEAREST)
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


class ScenesView(Screen):
    def __init__(self, window: "AppWindow") -> None:
        super().__init__(window)
        self._sprites: arcade.SpriteList = arcade.SpriteList()
        self._textures: weakref.WeakKeyDictionary[Card, dict[str, arcade.Texture]]
        self._textures = weakref.WeakKeyDictionary()

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        pictures: list[tuple[Card, Rect]] = []
        with ui.scrolling("Gallery", space.rest, 20) as page:
            across = max(int((page.rest.width + _GAP) // (_CARD_WIDTH + _GAP)), 1)
            for title, cards in self.session.gallery.groups().items():
                page.top(6)
                ui.heading(page, title)
                places = [
                    p
                    for _ in range(0, len(cards), across)
                    for p in page.top(_CARD_HEIGHT, _GAP).columns(across, _GAP)
                ]
                for index, (card, place) in enumerate(zip(cards, places, strict=False), 1):
                    frame = self._card(ui, card, place, f"{index}. " * (title == "Lessons"))
                    if card.picture is not None:
                        height, width = card.picture.shape[:2]
                        scale = min(frame.width / width, frame.height / height)
                        pictures.append((card, frame.middle(width * scale, height * scale)))
            ui.painter.custom(self._draw_pictures, ui.painter, pictures)
            for card, rect in pictures:
                assert card.endpoints is not None
                dots = np.tile(card.endpoints * (rect.width, rect.height) + (rect.x, rect.y), 2)
                for x, y, _, _ in dots[1:].tolist():
                    ui.painter.box(Rect(x, y, 0, 0).middle(7, 7), "goal", 1)
                ui.painter.segments(dots[:1], 8, "start")

    def _card(self, ui: Ui, card: Card, rect: Rect, number: str) -> Rect:
        """Returns the room for its picture."""
        action = partial(self.session.files.open, card.source, Overrides(walls=card.walls))
        hovered = ui.clickable(f"card: {card.source}", rect, action)
        ui.painter.box(rect, "panel", 8)
        if hovered:
            ui.painter.box(rect, "accent", 8, stroke=2)
        inner = Space(rect.inset(10))
        ui.painter.text(card.detail, inner.bottom(16), "muted", SMALL)
        ui.painter.text(number + card.title, inner.bottom(20, 6), font=BOLD._replace(size=13))
        return inner.rest

    def _draw_pictures(self, painter: Painter, pictures: list[tuple[Card, Rect]]) -> None:
        theme, screen = self.session.theme, painter.screen
        while len(self._sprites) > len(pictures):
            self._sprites.pop()
        self._sprites.extend([arcade.Sprite() for _ in pictures[len(self._sprites) :]])
        for sprite, (card, rect) in zip(self._sprites, pictures, strict=True):
            textures = self._textures.setdefault(card, {})
            if theme not in textures and card.picture is not None:
                textures[theme] = _thumbnail(card.picture, painter.theme)
            sprite.texture, sprite.size = textures[theme], (rect.width, rect.height)
            sprite.position = rect.centre[0], screen.height - rect.centre[1]
        painter.ctx.projection_matrix = Mat4.orthogonal_projection(
            0, screen.width, 0, screen.height, -1, 1
        )
        self._sprites.draw()
