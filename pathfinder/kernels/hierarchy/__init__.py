"""The kernels of a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008)."""
