"""The Practice mode of the Scenes tab: the student is the algorithm."""
