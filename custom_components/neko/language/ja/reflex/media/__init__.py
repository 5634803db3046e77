"""Readers for TVs and music."""

from .music import read_music, read_title_with_time, search_before
from .now_playing import read_now_playing
from .playback import read_playback
from .seeking import read_seek
from .tv import read_tv

__all__ = [
    "read_music",
    "read_now_playing",
    "read_playback",
    "read_seek",
    "read_title_with_time",
    "read_tv",
    "search_before",
]
