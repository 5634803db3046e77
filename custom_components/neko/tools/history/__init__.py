"""What the recorder knows: when things changed, what meters read, and the electricity used."""

from .electricity import ReadElectricity
from .tool import ReadHistory

__all__ = ["ReadElectricity", "ReadHistory"]
