"""One arcade.View for each tab, all over one Session."""
