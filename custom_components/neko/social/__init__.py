"""Posting to Bluesky and Moltbook."""

from .accounts import Accounts, BlueskyLogin, Service, async_check_bluesky, async_check_moltbook
from .lines import post_line, search_line
from .poster import Social
from .posters import Posted
from .problems import Problem, SocialError

__all__ = [
    "Accounts",
    "BlueskyLogin",
    "Posted",
    "Problem",
    "Service",
    "Social",
    "SocialError",
    "async_check_bluesky",
    "async_check_moltbook",
    "post_line",
    "search_line",
]
