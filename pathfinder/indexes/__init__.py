"""What is derived from a world to make searches quicker."""
