"""The Arcade application. Run it with `pathfinder-app`; nothing here is a public interface."""
