"""The Scenes tab: a gallery of lessons, bundled scenes and recent files."""
