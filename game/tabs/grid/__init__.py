"""The Edit tab: generators, and the tools that draw grids and graphs."""
