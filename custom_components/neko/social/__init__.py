"""Posting to Bluesky and Moltbook."""

from .accounts import Accounts, BlueskyLogin, Service, async_check_bluesky, async_check_moltbook
from .errors import PostFailure, SocialError
from .posters import Posted
from .social import Social

__all__ = [
    "Accounts",
    "BlueskyLogin",
    "PostFailure",
    "Posted",
    "Service",
    "Social",
    "SocialError",
    "async_check_bluesky",
    "async_check_moltbook",
]
