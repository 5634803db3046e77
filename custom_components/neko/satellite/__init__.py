"""Neko's satellites, as the rest of the integration sees them."""

from .device import Satellite, Satellites
from .report import Expression, ListeningMode, NoticeKind, SatelliteState

__all__ = ["Expression", "ListeningMode", "NoticeKind", "Satellite", "SatelliteState", "Satellites"]
