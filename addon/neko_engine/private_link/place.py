"""Where other machines find this one."""

import fcntl
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from yarl import URL

ROUTES = Path("/proc/net/route")
_GET_INTERFACE_ADDRESS = 0x8915  # SIOCGIFADDR
_ANYWHERE = "00000000"


@dataclass(frozen=True)
class Place:
    """An IP address works today on any network; a name goes on working when that changes."""

    ip: str | None
    hostname: str | None
    port: int

    def address(self, fingerprint: str) -> str:
        """Return what is pasted into Neko's form. A fragment is never sent to anybody."""
        label = (self.hostname or "").lower().partition(".")[0]
        known = label != "localhost" and re.fullmatch(r"[a-z0-9-]{1,63}", label)
        name = f"{label}.local" if known else None
        url = URL.build(scheme="https", host=self.ip or name or "localhost", port=self.port)
        return f"{url}/#sha256={fingerprint}" + (f"&name={name}" if name and self.ip else "")


def of_socket(url: URL) -> Place:
    """Return the place of a socket on this machine. This blocks."""
    assert url.port
    if url.host in ("0.0.0.0", "::"):
        return Place(_own_ip(), socket.gethostname(), url.port)
    return Place(url.host, None, url.port)


def _own_ip() -> str | None:
    """Return the address on the interface of the default route, and so not Docker's bridge."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
        rows = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
        # By the mask, and then by the metric.
        for interface, *_ in sorted(rows, key=lambda row: (row[7] != _ANYWHERE, int(row[6]))):
            with suppress(OSError):
                request = interface.encode().ljust(40, b"\0")
                return socket.inet_ntoa(fcntl.ioctl(handle, _GET_INTERFACE_ADDRESS, request)[20:24])
    return None
