"""Stills, films and scripts, drawn by the same views as the window."""
