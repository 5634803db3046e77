"""The forecast: `periods` fetches it, and the other files each answer one sort of question."""

from .tool import ReadForecast

__all__ = ["ReadForecast"]
