"""Users' code in a child process with a time limit, and marking it."""
