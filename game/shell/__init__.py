"""What tabs are built from: their base classes, the board, the bars and the common keys."""
