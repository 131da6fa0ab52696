"""The Compare tab: several searches on one timeline and one camera."""
