"""Keeps the commonest replies as audio, since a Pi synthesises more slowly than it speaks."""
