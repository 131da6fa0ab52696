"""The algorithms, and the ways to run them: once, in slices or in batches."""
