"""The working parts of grids and graphs: numbered nodes, snapshots, and news of edits."""
