"""Which servers count as being in the house."""

import socket

import pytest

from neko_engine import network
from neko_engine.network import stays_home


@pytest.mark.parametrize(
    ("addresses", "local"),
    [
        ("192.168.1.5", True),
        ("100.64.0.7", True),
        ("fd00::5", True),
        ("192.168.1.5 fe80::5 2400:4050:0:1::5", True),
        ("192.168.1.5 2400:4050::5", False),
        ("2002:5db8:d822::1", False),
        ("198.18.0.9", False),
        ("2400:4050::5", False),
        ("93.184.216.34", False),
        ("10.0.0.5 93.184.216.34", False),
        ("", False),
    ],
)
async def test_what_counts_as_the_house(monkeypatch, tmp_path, addresses, local):
    def look_up(*_):
        if not addresses:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, 0)) for address in addresses.split()]

    own = tmp_path / "if_inet6"
    own.write_text("24004050000000010000000000000009 02 40 00 00     eth0\n")
    monkeypatch.setattr(network, "OWN_IPV6_ADDRESSES", own)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert await stays_home("http://desk.example:8080") is local
