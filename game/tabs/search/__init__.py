"""The Search tab: one search, replayed, with its inspector."""
