"""The Wires mode of the Play tab: BFS routes one wire after another."""
