"""Compiled loops. Nothing here checks its input, allocates or does I/O."""
