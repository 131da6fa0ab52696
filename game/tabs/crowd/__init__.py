"""The Crowd tab: thousands of units on one distance field."""
