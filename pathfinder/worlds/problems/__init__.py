"""State spaces: worlds that are known only by a start, a goal test and a way to go on."""
