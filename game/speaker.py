"""Plays the stage's sounds, which are Kenney's CC0 ones that come with Arcade."""

import functools

import arcade

# A file, and its volume.
_SOUNDS = {
    "drop": ("rockHit2", 0.5),
    "lift": ("jump3", 0.2),
    "refuse": ("error4", 0.3),
    "go": ("upgrade1", 0.3),
    "key": ("coin2", 0.4),
    "door": ("hit3", 0.3),
    "teleport": ("phaseJump1", 0.25),
    "hint": ("secret4", 0.3),
    "medal": ("coin5", 0.4),
    "gold": ("upgrade5", 0.5),
    "lose": ("lose3", 0.4),
}


@functools.cache
def sound_named(name: str) -> arcade.Sound:
    return arcade.Sound(f":resources:sounds/{_SOUNDS[name][0]}.wav")


def play(name: str) -> None:
    arcade.play_sound(sound_named(name), _SOUNDS[name][1])
