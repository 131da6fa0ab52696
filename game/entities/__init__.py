"""Things that stand or move on the board. An update changes them; painting only reads them."""
