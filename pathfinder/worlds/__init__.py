"""What grids and graphs share: numbered nodes, snapshots, and news of edits."""
