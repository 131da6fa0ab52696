"""The OpenGL back end of the display list."""
