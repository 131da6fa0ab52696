"""The entity framework: a stage updates its entities at a fixed step, and then paints them."""
