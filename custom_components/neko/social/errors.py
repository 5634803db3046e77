"""The ways in which a post, or the check of an account, fails."""

from enum import StrEnum


class PostFailure(StrEnum):
    """Those that the check of an account can raise are also keys in the translations."""

    INVALID_HANDLE = "invalid_handle"
    INVALID_SERVER = "invalid_server"
    INVALID_LOGIN = "invalid_login"
    APP_PASSWORD = "app_password"  # the main password, of an account with a second factor
    UNCLAIMED = "unclaimed"
    SUSPENDED = "suspended"
    UNREACHABLE = "unreachable"
    RATE_LIMITED = "rate_limited"
    NOT_INSTALLED = "not_installed"
    REJECTED = "rejected"
    EMPTY = "empty"
    TOO_LONG = "too_long"
    DAILY_CAP = "daily_cap"
    REPEATED = "repeated"
    UNCONFIRMED = "unconfirmed"  # it was sent, and may or may not be public
    CHALLENGE_FAILED = "challenge_failed"
    CHALLENGES_STOPPED = "challenges_stopped"


class SocialError(Exception):
    """A request failed. `wait_s` is how long the service asked to be left alone."""

    def __init__(self, reason: PostFailure, wait_s: float | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.wait_s = wait_s
