"""The built-in puzzles. A puzzle is a class, and a row of the table in `kinds.py`."""
