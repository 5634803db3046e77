"""Who may use the satellite: a short code once, and from then on a long secret."""

import asyncio
import hmac
import logging
import re
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from ..errors import RefusedError, StartupError
from ..files import write_atomically

_LOGGER = logging.getLogger(__name__)

CODE_DIGITS = 6
GUESSES = 5
FIRST_LOCK_S = 30.0
LONGEST_LOCK_S = 3600.0
INVITATION_S = 300.0


def proof(secret: str, role: str, *nonces: str) -> str:
    """Return what shows that `role` knows the secret, on one connection alone."""
    return hmac.new(secret.encode(), ":".join((role, *nonces)).encode(), "sha256").hexdigest()


class Pairing:
    """Keeps the secret, and shows a code while there is none or when asked to pair again."""

    def __init__(self, folder: Path, show: Callable[[str], None]) -> None:
        self._path = folder / "secret"
        self._show = show
        self._code = ""
        self._wrong = 0
        self._lock_s = FIRST_LOCK_S
        self._locked_until = 0.0
        self._expiry: asyncio.TimerHandle | None = None
        try:
            self._secret = self._path.read_text().strip() if self._path.exists() else ""
        except (OSError, ValueError) as err:
            raise StartupError(f"Cannot read {self._path}: {err}") from err
        if not re.fullmatch(r"[0-9a-f]{64}", self._secret):
            self._secret = ""
            self._new_code()

    @property
    def paired(self) -> bool:
        """Whether some Home Assistant holds the secret."""
        return bool(self._secret)

    def greet(self, own_nonce: str, peer_nonce: str, claimed: str) -> str:
        """Check Home Assistant's proof, and return the satellite's."""
        expected = proof(self._secret, "home", own_nonce, peer_nonce)
        if not (self._secret and hmac.compare_digest(expected.encode(), claimed.encode())):
            raise RefusedError("not-paired")
        return proof(self._secret, "satellite", own_nonce, peer_nonce)

    def invite(self) -> None:
        """Show a code for a while. The old secret stays good until the code is used."""
        if not self._code:
            self._new_code()
            self._expiry = asyncio.get_running_loop().call_later(INVITATION_S, self.withdraw)

    def withdraw(self) -> None:
        """Take the code away."""
        if self._expiry:
            self._expiry.cancel()
        self._code = ""
        self._show("")

    def redeem(self, code: str) -> str:
        """Return a new secret for the right code."""
        if time.monotonic() < self._locked_until:
            raise RefusedError("too-many-guesses")
        if not self._code:
            raise RefusedError("no-code")
        if not hmac.compare_digest(self._code.encode(), code.encode()):
            self._count_wrong_guess()
            raise RefusedError("wrong-code")
        secret = secrets.token_hex(32)
        try:
            write_atomically(self._path, f"{secret}\n")
        except OSError as err:
            _LOGGER.warning("Cannot keep the pairing's secret: %s", err)
            raise RefusedError("cannot-store") from err
        _LOGGER.info("Paired with Home Assistant")
        self._secret, self._wrong, self._lock_s = secret, 0, FIRST_LOCK_S
        self.withdraw()
        return secret

    def _count_wrong_guess(self) -> None:
        # Counted over all connections, since a new one costs a guesser nothing.
        self._wrong += 1
        if self._wrong >= GUESSES:
            _LOGGER.warning("Too many wrong codes; pairing is refused for %.0f s", self._lock_s)
            self._wrong, self._locked_until = 0, time.monotonic() + self._lock_s
            self._lock_s = min(LONGEST_LOCK_S, self._lock_s * 2)
            self._new_code()

    def _new_code(self) -> None:
        self._code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        _LOGGER.info("Pairing code: %s", self._code)
        self._show(self._code)
