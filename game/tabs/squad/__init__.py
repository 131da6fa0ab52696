"""The Crowd tab's Squad mode: units that take orders, and keep out of each other's way."""
