"""Small exercises from a seed, in which the student is the algorithm."""
