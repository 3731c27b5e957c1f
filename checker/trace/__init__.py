"""Round-by-round traces of the exact solver: the model, and its terminal and JSON formats."""
