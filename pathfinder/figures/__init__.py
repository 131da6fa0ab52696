"""Pictures of searches, for any back end: the window, SVG, PDF and a web page."""
