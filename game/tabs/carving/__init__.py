"""The Maze mode of the Play tab: DFS carves a maze."""
