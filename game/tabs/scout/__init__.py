"""The Crowd tab's Scout mode: one unit under fog of war, which replans with D* Lite."""
