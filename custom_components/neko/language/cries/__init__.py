"""Hears a cry for help, in Japanese or English, whichever language the turn is in."""

from .hearing import hear_cry, is_word_of_a_cry, misheard_cry

__all__ = ["hear_cry", "is_word_of_a_cry", "misheard_cry"]
