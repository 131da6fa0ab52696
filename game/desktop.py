"""How pyglet's measures and events differ between X11, Windows and macOS."""

import sys
from typing import NamedTuple


class Desktop(NamedTuple):
    screen_in_points: bool = False  # and not in pixels; so are a window's place and least size
    bars: tuple[int, int] = (80, 120)  # points to leave for title bar, task bar and dock
    wheel_up: int = 1  # the sign of a turn away from the user
    wheel_in_pixels: bool = False  # where it says the pointer is; other events give points
    x_keycodes: bool = False  # a key that pyglet cannot name comes as its place on the keyboard


X11 = Desktop(x_keycodes=True)
WINDOWS = Desktop(wheel_in_pixels=True)
MACOS = Desktop(screen_in_points=True, bars=(80, 180), wheel_up=-1)
CURRENT = {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, X11)
