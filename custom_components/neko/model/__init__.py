"""The model's side of a turn."""
