"""The hook with which PyInstaller freezes a program that uses Pathfinder."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent / "hooks")]
