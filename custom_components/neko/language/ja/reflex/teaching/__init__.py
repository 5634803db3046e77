"""Reads lessons, and the sentences that use them. A nickname is one of the lexicon's nouns."""

from .reader import is_unread_lesson, read_taught

__all__ = ["is_unread_lesson", "read_taught"]
