"""Reads what is asked of the cat's own voice: again, stop, its volume and speed, and quiet."""

from .again import read_again, read_once_more
from .pieces import voice_words, words_of
from .reader import read_own_voice
from .stopping import read_stop

__all__ = ["read_again", "read_once_more", "read_own_voice", "read_stop", "voice_words", "words_of"]
