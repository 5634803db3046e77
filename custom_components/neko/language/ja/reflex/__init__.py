"""Everyday Japanese to requests, with no model call. No Home Assistant imports.

An utterance is cut into words (`lexicon`), the words are grouped into clauses (`parser`), and the
clauses are held against the home (`interpreter`). If any step leaves something over, there is no
understanding, and the utterance goes to the model.
"""

from .dialogue import Dialogue, ReadingContext, Understanding
from .reflex import Reflex

__all__ = ["Dialogue", "ReadingContext", "Reflex", "Understanding"]
