"""Kernels that plan for many agents at once."""
