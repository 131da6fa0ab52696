"""The Flow mode: thousands of units on one distance field."""
