"""Ports on loopback for programs that take seconds to open them."""

import random
import socket
from collections import deque

from .toolchain import SetupError

LOOPBACK = "127.0.0.1"
# Below those that the system gives to whoever asks for any port. It may give one of those out
# again as soon as it is closed, even to the very next call.
CHOICES = range(20_000, 32_768)
MAX_CLAIMS = 100
_claims: deque[socket.socket] = deque()


def free_port(wanted: int = 0) -> int:
    """Return the wanted port if it is free, else one that no other caller will be given."""
    if wanted and _is_free(wanted):
        return wanted
    for port in random.SystemRandom().sample(CHOICES, 200):
        if _claim(port) and _is_free(port):
            return port
    raise SetupError("No port is free.")


def _is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def _claim(port: int) -> bool:
    """Hold the UDP port of that number. Every process sees it, and it is in no server's way."""
    claim = socket.socket(type=socket.SOCK_DGRAM)
    try:
        claim.bind((LOOPBACK, port))
    except OSError:
        claim.close()
        return False
    _claims.append(claim)
    if len(_claims) > MAX_CLAIMS:
        _claims.popleft().close()
    return True
