"""The document, the shared settings, and the results that are worked out from them."""
