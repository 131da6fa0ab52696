"""What the readers of level editors' files share."""
