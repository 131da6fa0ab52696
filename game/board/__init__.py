"""The grid on screen: its ground, the lines and numbers over it, and its entities."""
