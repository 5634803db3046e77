"""What the rooms and devices of a home are called."""
