"""Alarms, which ring with or without Home Assistant."""
