"""A file for each kind of entity. One that a scene can list is named for it, and sets `KIND`."""
