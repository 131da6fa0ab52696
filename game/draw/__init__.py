"""A frame as a display list of plain data, and what is needed to make one. Only `gl` draws."""
