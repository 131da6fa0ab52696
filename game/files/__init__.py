"""Opening, saving and recovery. Each is given the parts and callbacks that it needs."""
