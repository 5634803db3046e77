"""The ports that the demo, the benches and these tests give to the programs they start."""

import socket
import subprocess
import sys

import pytest

from devkit import ports
from devkit.toolchain import ROOT, SetupError

pytestmark = pytest.mark.usefixtures("socket_enabled")


def test_a_wanted_port_is_given_unless_it_is_taken():
    wanted = ports.free_port()
    assert ports.free_port(wanted) == wanted
    with socket.create_server(("127.0.0.1", wanted)):
        assert ports.free_port(wanted) != wanted


def test_a_port_that_is_not_open_yet_is_given_to_nobody_else(monkeypatch):
    port = ports.free_port()
    monkeypatch.setattr(ports, "CHOICES", [port] * 200)
    with pytest.raises(SetupError, match="No port is free"):
        ports.free_port()

    code = f"from devkit import ports; ports.CHOICES = [{port}] * 200; ports.free_port()"
    other = subprocess.run(
        [sys.executable, "-c", code],
        cwd=ROOT / "scripts",
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert "No port is free" in other.stderr
