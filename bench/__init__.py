"""Benchmarks: `python -m bench --help`. Compare figures only within one run."""
