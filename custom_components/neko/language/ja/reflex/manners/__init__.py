"""Readers of what is said to the cat as a companion: thanks, games, and questions about itself."""

from .abilities import read_abilities
from .causes import read_why
from .courtesies import read_courtesy
from .games import read_game
from .phoning import read_phone_call
from .riddles import read_guess, read_riddle

__all__ = [
    "read_abilities",
    "read_courtesy",
    "read_game",
    "read_guess",
    "read_phone_call",
    "read_riddle",
    "read_why",
]
