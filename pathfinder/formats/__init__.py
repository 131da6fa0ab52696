"""Where scenes come from and go to: files, generators and the bundled catalogue."""
