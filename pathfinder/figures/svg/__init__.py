"""The SVG back end of the display list."""
