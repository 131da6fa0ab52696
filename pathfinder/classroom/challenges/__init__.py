"""Games against a search: their rules, their par, and the ways to share them."""
