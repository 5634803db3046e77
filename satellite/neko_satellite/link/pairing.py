"""Who may use the satellite: a short code once, and from then on a long secret.

SPAKE2 turns the code into the secret, and neither is ever sent.
"""

import asyncio
import hmac
import logging
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from spake2 import SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from ..errors import ProtocolError, RefusedError, StartupError
from ..files import write_atomically

_LOGGER = logging.getLogger(__name__)

CODE_DIGITS = 6
GUESSES = 5
# For each code, finished or not. How long `spake2` takes depends a little on the code.
EXCHANGES = 20
FIRST_LOCK_S = 30.0
LONGEST_LOCK_S = 3600.0
INVITATION_S = 300.0
MESSAGE_BYTES = 33


@dataclass(frozen=True)
class Greeting:
    """Home Assistant's proof, and what ties it to one connection."""

    fingerprint: str
    own_nonce: str
    peer_nonce: str
    claimed: str

    def proof(self, secret: str, role: str) -> str:
        """Return what shows that `role` knows the secret."""
        signed = ":".join((role, self.fingerprint, self.own_nonce, self.peer_nonce))
        return hmac.digest(secret.encode(), signed.encode(), "sha256").hex()

    def proves(self, secret: str) -> bool:
        """Return whether its sender knows this secret."""
        return hmac.compare_digest(self.proof(secret, "home").encode(), self.claimed.encode())


@dataclass(frozen=True)
class Exchange:
    """A pairing under way. Home Assistant has the same secret only if it had the same code."""

    answer: str
    code: str = field(repr=False)
    secret: str = field(repr=False)


def _exchange(code: str, fingerprint: str, message: str) -> Exchange:
    if not re.fullmatch(f"[0-9a-f]{{{2 * MESSAGE_BYTES}}}", message):
        raise ProtocolError(f"a pairing's message is {MESSAGE_BYTES} bytes, in hex")
    own = SPAKE2_B(code.encode(), idA=b"home", idB=fingerprint.encode())
    try:
        return Exchange(own.start().hex(), code, own.finish(bytes.fromhex(message)).hex())
    except (SPAKEError, NotOnCurve, ValueError) as err:
        raise ProtocolError("a pairing's message is malformed") from err


class Pairing:
    """Keeps the secret, and shows a code while there is none or when asked to pair again."""

    def __init__(self, folder: Path, show: Callable[[str], None]) -> None:
        self._path = folder / "secret"
        self._show = show
        self._code = ""
        self._wrong = self._begun = 0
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

    def greet(self, greeting: Greeting) -> str:
        """Check Home Assistant's proof, and return the satellite's."""
        if not (self._secret and greeting.proves(self._secret)):
            raise RefusedError("not-paired")
        return greeting.proof(self._secret, "satellite")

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

    async def begin(self, fingerprint: str, message: str) -> Exchange:
        """Answer Home Assistant's half of SPAKE2. The answer says nothing of the code."""
        self._check_open()
        self._begun += 1
        if self._begun > EXCHANGES:
            self._lock()
            raise RefusedError("too-many-guesses")
        return await asyncio.to_thread(_exchange, self._code, fingerprint, message)

    def finish(self, exchange: Exchange, greeting: Greeting) -> None:
        """Keep the new secret, if Home Assistant has it too. This is what counts as a guess."""
        self._check_open()
        secret = exchange.secret
        if exchange.code != self._code or not greeting.proves(secret):
            self._count_wrong_guess()
            raise RefusedError("wrong-code")
        try:
            write_atomically(self._path, f"{secret}\n")
        except OSError as err:
            _LOGGER.warning("Cannot keep the pairing's secret: %s", err)
            raise RefusedError("cannot-store") from err
        _LOGGER.info("Paired with Home Assistant")
        self._secret, self._wrong, self._lock_s = secret, 0, FIRST_LOCK_S
        self.withdraw()

    def _check_open(self) -> None:
        if time.monotonic() < self._locked_until:
            raise RefusedError("too-many-guesses")
        if not self._code:
            raise RefusedError("no-code")

    def _count_wrong_guess(self) -> None:
        # Counted over all connections, since a new one costs a guesser nothing.
        self._wrong += 1
        if self._wrong >= GUESSES:
            self._lock()

    def _lock(self) -> None:
        _LOGGER.warning("Too many wrong codes; pairing is refused for %.0f s", self._lock_s)
        self._wrong, self._locked_until = 0, time.monotonic() + self._lock_s
        self._lock_s = min(LONGEST_LOCK_S, self._lock_s * 2)
        self._new_code()

    def _new_code(self) -> None:
        self._begun = 0
        self._code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        _LOGGER.info("Pairing code: %s", self._code)
        self._show(self._code)
