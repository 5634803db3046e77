"""Messages for other people, and the search for a phone."""

from .lost_phone import read_lost_phone
from .reader import read_message

__all__ = ["read_lost_phone", "read_message"]
