"""`scripts/run`, as a process."""

import json
import os
import re
import signal
import subprocess
import time
import urllib.parse
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from devkit import models
from devkit.ports import free_port
from devkit.toolchain import ROOT

RUN = ROOT / "scripts/run"
PATIENCE_S = 240
_JSON = {"Content-Type": "application/json"}
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(condition):
    """Return the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "It did not happen in time"
        time.sleep(0.1)
    return value


def _environment():
    """Return variables that leave the engine no hub to ask for its first choice of recogniser."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name != "HF_TOKEN" and not name.lower().endswith("_proxy")
    }
    return kept | {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}


def run(*arguments, script="run"):
    """Run it, or another of the scripts, to its end."""
    models.whisper()  # here, where its absence skips the test
    return subprocess.run(
        [RUN.with_name(script), *arguments],
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
        check=False,
        env=_environment(),
    )


class Demo:
    """The interactive demo, with no language model. `hat` and `home_assistant` are addresses."""

    def __init__(self, folder):
        self.folder = folder
        self._output = folder / "output.txt"
        self._provoked = []

    @property
    def output(self):
        return self._output.read_text()

    def start(self, port=0, meanwhile=lambda: None):
        with self._output.open("w") as file:
            self._process = subprocess.Popen(
                [RUN, "--no-model", "--folder", self.folder, "--port", str(port)],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                start_new_session=True,
                env=_environment(),
            )
        meanwhile()
        until(lambda: "Ctrl-C" in self.output or self._process.poll() is not None)
        assert self._process.poll() is None, self.output
        self.hat, self.home_assistant = re.findall(r"http://127\.0\.0\.1:\d+", self.output)
        self.token = None
        self.token = self._log_in()

    def stop(self):
        """Press Ctrl-C, and return the exit status."""
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGINT)
        return self._process.wait(PATIENCE_S)

    def processes(self):
        """Return the ids of the processes that it has started, and its own."""
        ids = [int(path.name) for path in Path("/proc").glob("[0-9]*")]
        return [pid for pid in ids if _session(pid) == self._process.pid]

    def kill(self, command):
        """Kill the one of its processes that runs this command."""
        [pid] = (pid for pid in self.processes() if command in _arguments(pid))
        os.kill(pid, signal.SIGKILL)

    def post(self, path, body):
        """Send JSON with no login, and return the HTTP status."""
        request = urllib.request.Request(
            self.home_assistant + path, json.dumps(body).encode(), _JSON
        )
        with _DIRECT.open(request, timeout=60) as response:
            return response.status

    def errors(self):
        """Return what Home Assistant has logged as wrong, and no test has provoked."""
        lines = (self.folder / "home-assistant.log").read_text().splitlines()
        return [e for e in lines if ("ERROR" in e or "Detected" in e) and e not in self._provoked]

    @contextmanager
    def provoking_an_error(self):
        before = len(self.errors())
        yield
        self._provoked.append(until(lambda: self.errors()[before:])[0])

    def api(self, path, body=None):
        """Call Home Assistant's REST API."""
        return self._request(f"/api/{path}", None if body is None else json.dumps(body))

    def state(self, entity_id):
        return self.api(f"states/{entity_id}")["state"]

    def _request(self, path, body):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        request = urllib.request.Request(
            self.home_assistant + path, body and body.encode(), headers
        )
        with _DIRECT.open(request, timeout=60) as response:
            return json.load(response)

    def _log_in(self):
        client = {"client_id": f"{self.home_assistant}/"}
        flow = {"handler": ["trusted_networks", None], "redirect_uri": client["client_id"]}
        code = self._request("/auth/login_flow", json.dumps(client | flow))["result"]
        grant = client | {"grant_type": "authorization_code", "code": code}
        return self._request("/auth/token", urllib.parse.urlencode(grant))["access_token"]


def _arguments(pid):
    try:
        return [Path(each).name for each in Path(f"/proc/{pid}/cmdline").read_text().split("\0")]
    except OSError:
        return []


def _session(pid):
    try:
        return os.getsid(pid)
    except ProcessLookupError:
        return None
