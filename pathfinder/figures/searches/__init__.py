"""A search as a picture needs it, and the words that explain it."""
