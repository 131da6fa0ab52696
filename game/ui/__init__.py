"""Themed widgets. A view lays them out afresh from the model in every frame."""
