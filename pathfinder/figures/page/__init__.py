"""A web page that replays a search: its data, and in `player/` the code that plays it."""
