"""The tests' own set-up, on a day when the hub does not serve a model."""

import os
import sys

from aiohttp import web

from devkit.toolchain import ROOT
from tests.engine.command import finish
from tests.engine.fakes import serving

TESTS = """
import sys
import pytest
from devkit import models, toolchain

toolchain.engine = lambda: sys.executable

@pytest.fixture
def model():
    return models.embedding_model()

def test_by_a_fixture(model):
    assert model.exists()

def test_by_itself():
    assert models.embedding_model().exists()

def test_with_no_model():
    assert not models.cached_whisper()
"""


async def test_only_the_tests_that_need_it_are_skipped_and_it_is_named(tmp_path):
    async def refuse(request):
        asked.append(request.path)
        raise web.HTTPForbidden

    asked, file = [], tmp_path / "test_some.py"
    file.write_text(TESTS)
    async with serving([web.route("*", "/api/models/{path:.*}", refuse)]) as url:
        variables = {"HF_ENDPOINT": url, "XDG_CACHE_HOME": str(tmp_path)}
        pytest = (sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml")
        status, output = await finish(*pytest, file, env=os.environ | variables)
    assert (status, len(asked)) == (0, 1), output
    assert "1 passed, 2 skipped" in output
    assert "! 2 NOT RUN !" in output
    assert "paraphrase-multilingual-MiniLM-L12-v2 could not be downloaded" in output
