"""Reads questions about the weather, and about sunrise and sunset."""

from .cutting import weather_words
from .reader import read_forecast, read_weather

__all__ = ["read_forecast", "read_weather", "weather_words"]
