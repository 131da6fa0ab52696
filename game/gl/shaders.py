"""The shaders' source, from assets/shaders."""

from importlib import resources


def shader(name: str) -> str:
    files = resources.files("pathfinder_app.assets")
    return files.joinpath("shaders", f"{name}.glsl").read_text(encoding="utf-8")
