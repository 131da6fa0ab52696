"""A frame as a display list of plain data, and what is needed to make one. `gl` and `svg` draw."""
