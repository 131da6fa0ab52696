"""How each kind of world looks. Views go by `Board`, and never ask which kind they have."""
