"""Whether a request to a server stays in the house.

The engine and the integration are installed apart, so each has a copy of this file.
"""

import asyncio
from ipaddress import IPv6Network, ip_address, ip_network
from pathlib import Path

from yarl import URL

LOOKUP_TIMEOUT_S = 5
OWN_IPV6_ADDRESSES = Path("/proc/net/if_inet6")
# Not `is_private`, which also takes in tunnels to the internet and a proxy's stand-in addresses.
_PRIVATE = tuple(
    ip_network(each)
    for each in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10"),
        *("127.0.0.0/8", "0.0.0.0/32", "::1/128", "fc00::/7", "fe80::/10"),
    )
)
_SHORTEST_PREFIX = 64  # anything wider is more than one home's network


async def stays_home(url: str, *models: str) -> bool:
    """Whether these models are known to run in the house."""
    # Ollama passes requests for models such as `gpt-oss:120b-cloud` on to its maker.
    if any("cloud" in model.lower() for model in models):
        return False
    return bool(await is_at_home(url))


async def is_at_home(url: str) -> bool | None:
    """Whether every address of the host is in the house, or `None` if it cannot be looked up."""
    try:
        async with asyncio.timeout(LOOKUP_TIMEOUT_S):
            found = await asyncio.get_running_loop().getaddrinfo(URL(url).raw_host or "", None)
    except OSError, ValueError:
        return None
    home = [*_PRIVATE, *await asyncio.to_thread(_own_networks)]
    addresses = [ip_address(address[0]) for *_, address in found]
    return all(any(address in network for network in home) for address in addresses)


def _own_networks() -> list[IPv6Network]:
    """A home's IPv6 addresses are public ones, so its network is told by this machine's own."""
    try:
        rows = [line.split() for line in OWN_IPV6_ADDRESSES.read_text().splitlines()]
    except OSError:
        return []
    return [
        IPv6Network((int(address, 16), max(int(prefix, 16), _SHORTEST_PREFIX)), strict=False)
        for address, _, prefix, *_ in rows
    ]
