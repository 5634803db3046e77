"""Downloads: progress, resuming, and each way that they fail."""

import asyncio
import random
import re
from dataclasses import replace

import pytest

from devkit import models
from neko_engine import machine, settings
from neko_engine.chat import gemma_files
from neko_engine.embeddings import local
from neko_engine.model_download import HubModel, fetch
from neko_engine.status import UnavailableError
from neko_engine.stt import whisper
from neko_engine.stt.reazonspeech import ReazonSpeech
from neko_engine.stt.sensevoice import SenseVoice
from tests.engine.harness import NO_CHAT, running, until

MODEL = HubModel("owner/model", "1" * 40, ("*.bin",))
WEIGHTS = random.Random(0).randbytes(1_000_000)


@pytest.fixture
def reports(hub):
    hub.repositories[MODEL.repository] = {"model.bin": WEIGHTS, "README.md": b"unwanted"}
    return []


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


async def test_a_finished_download_is_never_asked_for_again(tmp_path, hub, reports):
    folder = await fetch(MODEL, tmp_path, reports.append)
    assert contents(folder) == {"model.bin": WEIGHTS}
    percents = [status.percent for status in reports]
    assert percents == sorted(percents)
    assert percents[-1] == 100
    assert await fetch(MODEL, tmp_path, reports.append) == folder
    assert len(hub.listings) == 1


@pytest.mark.parametrize("honours_ranges", [True, False])
@pytest.mark.parametrize("interruption", ["network", "restart"])
async def test_a_download_resumes(tmp_path, hub, reports, interruption, honours_ranges):
    hub.pause_at, hub.honours_ranges = 400_000, honours_ranges
    download = asyncio.create_task(fetch(MODEL, tmp_path, reports.append))
    await until(lambda: reports and reports[-1].percent == 40)
    if interruption == "network":
        hub.cut.set()
    else:
        download.cancel()
        await asyncio.wait([download])
        download = fetch(MODEL, tmp_path, reports.append)
    assert contents(await download) == {"model.bin": WEIGHTS}
    assert [request.http_range.start for request in hub.downloads] == [0, 400_000]


def test_every_model_is_pinned_to_a_commit():
    pinned = [
        *(gemma_files.weights(machine.detect(), listens=False), gemma_files.TEMPLATE),
        *(ReazonSpeech.download, SenseVoice.download, *local.MODELS.values()),
        *map(whisper._download, settings.WHISPER_SIZES),
    ]
    assert [each for each in pinned if not re.fullmatch("[0-9a-f]{40}", each.revision)] == []


@pytest.mark.parametrize("earlier", ["main", "0" * 40])
async def test_a_new_revision_downloads_only_what_changed_and_replaces_the_old(
    tmp_path, hub, reports, earlier
):
    hub.repositories[MODEL.repository]["small.bin"] = b"old"
    old = await fetch(replace(MODEL, revision=earlier), tmp_path, reports.append)
    (owners := old.with_name("mine")).mkdir()
    hub.repositories[MODEL.repository]["small.bin"] = b"new"
    hub.downloads.clear()
    folder = await fetch(MODEL, tmp_path, reports.append)
    assert contents(folder) == {"model.bin": WEIGHTS, "small.bin": b"new"}
    assert [request.match_info["name"] for request in hub.downloads] == ["small.bin"]
    assert set(folder.parent.iterdir()) == {folder, owners}


async def test_another_choice_of_files_replaces_the_first(tmp_path, hub, reports):
    hub.repositories[MODEL.repository] |= {"a.bin": b"a", "b.bin": b"b", "c.bin": b"c"}
    first, second = (replace(MODEL, patterns=("model.bin", name)) for name in ("a.bin", "b.bin"))
    folder = await fetch(first, tmp_path, reports.append)
    (abandoned := folder.with_suffix(".partial")).mkdir()
    (abandoned / "c.bin").touch()
    assert contents(await fetch(second, tmp_path, reports.append)) == {
        "model.bin": WEIGHTS,
        "b.bin": b"b",
    }
    assert len(hub.downloads) == 3


async def test_a_file_with_no_checksum_is_refused_and_the_old_revision_stays(
    tmp_path, hub, reports
):
    old = await fetch(replace(MODEL, revision="main"), tmp_path, reports.append)
    hub.gives_digests = False
    with pytest.raises(UnavailableError, match=r"no checksum for model\.bin"):
        await fetch(MODEL, tmp_path, reports.append)
    assert contents(old) == {"model.bin": WEIGHTS}


@pytest.mark.parametrize("data", [WEIGHTS, WEIGHTS[:100]], ids=["large", "small"])
async def test_a_damaged_file_is_fetched_again(tmp_path, hub, reports, data):
    hub.repositories[MODEL.repository], hub.damage_once = {"model.bin": data}, True
    assert contents(await fetch(MODEL, tmp_path, reports.append)) == {"model.bin": data}
    assert any("damaged" in (status.reason or "") for status in reports)


async def test_a_busy_hub_is_tried_again(tmp_path, hub, reports):
    hub.statuses = [503, 429]
    assert contents(await fetch(MODEL, tmp_path, reports.append)) == {"model.bin": WEIGHTS}
    assert [status.state for status in reports[:3]] == ["missing", "missing", "downloading"]


async def test_the_token_goes_to_the_hub_and_not_to_storage(tmp_path, hub, reports, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_token\n")
    await fetch(MODEL, tmp_path, reports.append)
    assert hub.listings[0].headers["Authorization"] == "Bearer hf_token"
    assert "Authorization" not in hub.downloads[0].headers


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (HubModel("owner/gated", "main", ("*.bin",)), "refused owner/gated: 403"),
        (HubModel("owner/model", "main", ("renamed.gguf",)), "has no file renamed.gguf"),
    ],
    ids=["refused", "renamed"],
)
async def test_a_lasting_failure_is_named_and_not_retried(tmp_path, hub, reports, model, cause):
    with pytest.raises(UnavailableError, match=cause):
        await fetch(model, tmp_path, reports.append)
    assert len(hub.listings) == 1


async def test_a_folder_that_cannot_be_written_is_named(tmp_path, reports):
    (tmp_path / "file").touch()
    with pytest.raises(UnavailableError, match="cannot be stored"):
        await fetch(MODEL, tmp_path / "file", reports.append)


async def test_whisper_is_downloaded_by_its_size(tmp_path, hub):
    hub.repositories["Systran/faster-whisper-small"] = contents(models.whisper())
    async with running(tmp_path, chat=NO_CHAT) as client:
        assert (await client.wait("stt"))["backend"] == "whisper"


async def test_a_folder_that_is_not_whisper_is_named(tmp_path):
    async with running(tmp_path, chat=NO_CHAT, stt={"whisper_model": "."}) as client:
        assert "has no model.bin" in (await client.wait("stt", state="missing"))["reason"]
