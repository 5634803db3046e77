"""The running demo, and a browser to look at it with."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from devkit import models
from tests import recordings
from tests.e2e.running import Demo

_STAY_LOCAL = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """One demo for all the tests, so each sets the states that it needs."""
    models.whisper()
    running = Demo(tmp_path_factory.mktemp("demo"))
    try:
        running.start()
        yield running
    finally:
        running.stop()


@pytest.fixture
def open_page(tmp_path):
    """Opens an address in headless Chromium. Its microphone speaks `saying`, once."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")

    def open_(url, saying=None, **page_options):
        arguments = list(_STAY_LOCAL)
        if saying:
            microphone = tmp_path / "microphone.wav"
            recordings.convert(saying, "-af", "adelay=2000,apad=pad_dur=3", microphone)
            arguments += [
                "--use-fake-ui-for-media-stream",
                "--use-fake-device-for-media-stream",
                f"--use-file-for-fake-audio-capture={microphone}%noloop",
            ]
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        browsers.callback(browser.close)
        page = browser.new_page(**page_options)
        page.set_default_timeout(120_000)
        page.goto(url)
        return page

    with sync_playwright() as playwright, ExitStack() as browsers:
        yield open_
