"""Finds out whether something opens a way into the house."""
