"""`neko-engine check` compares the recognisers, also on the owner's recordings."""

import asyncio
import re
import unicodedata

import numpy as np
import pytest

from devkit import models
from devkit.ports import free_port
from neko_engine import audio
from neko_engine.check import comparison, recordings
from neko_engine.check.report import check
from neko_engine.stt.scoring import score
from tests.engine import miniature_recognizers as miniature
from tests.engine.command import COMMAND, finish
from tests.engine.harness import NO_CHAT, llama_servers, recording, running
from tests.engine.miniature_recognizers import Line

WAV = audio.to_wav(np.zeros(8000, np.int16), 8000)


@pytest.fixture(scope="module")
def speech():
    return {text: asyncio.run(recording(text)) for text in comparison.SENTENCES}


def tables(output):
    """Return each table as the error and the exact count, by recogniser."""
    row = r"^  (\w+) +([\d.]+%) +(\d+ of \d+) +[\d.]+ s +[\d.]+ s$"
    return [
        {name: (error, exact) for name, error, exact in re.findall(row, table, re.MULTILINE)}
        for table in output.split("error by sound")[1:]
    ]


async def test_each_recognizer_that_is_here_gets_the_same_speech(tmp_path, hub, speech):
    script = [Line(wav, text) for text, wav in speech.items()]
    stt = {
        "reazonspeech_model": miniature.reazonspeech(tmp_path / "good", script),
        "sensevoice_model": miniature.sensevoice(tmp_path / "poor", script[:1]),
    }
    (own := tmp_path / "録音").mkdir()
    (own / "1.wav").write_bytes(speech["テレビを消して"])
    (own / "2.wav").write_bytes(speech["今何時？"])
    (own / "transcripts.tsv").write_bytes(
        "file\ttext\r\n1.wav\tTVを貸して\r\n2.wav\t居間難事【いまなんじ】\r\n".encode("utf-16")
    )
    chat, embeddings = {"model": models.miniature_gemma()}, {"enabled": False}
    async with running(tmp_path, chat=chat, stt=stt, embeddings=embeddings) as client:
        await client.wait("chat")
        gemma = llama_servers()
        place = ("--port", client.url.rpartition(":")[2], "--recordings", own)
        _, output = await finish(COMMAND, "check", *place)
        assert llama_servers() == gemma
    built_in, owners = tables(output)
    assert list(built_in) == list(owners) == ["reazonspeech", "sensevoice", "gemma"], output
    assert built_in["reazonspeech"] == ("0.0%", "8 of 8")
    assert built_in["sensevoice"][1] == "1 of 8"
    assert built_in["gemma"][1] == "0 of 8"
    # 消して for 貸して is one of 13 + 8 phonemes.
    assert owners["reazonspeech"] == ("4.8%", "1 of 2")
    assert "Not here, and so not compared: whisper" in output
    assert "starts an engine" not in output
    assert hub.listings == []


async def test_a_recognizer_that_does_not_load_is_named_in_its_row(tmp_path, speech, capsys):
    script = [
        Line(await recording("リビングの照明をつけてください"), "リビングの照明を付けて下さい")
    ]
    folder = miniature.reazonspeech(tmp_path / "model", script)
    stt = {"backend": "reazonspeech", "reazonspeech_model": folder, "sensevoice_model": "."}
    async with running(tmp_path, chat=NO_CHAT, stt=stt, embeddings={"enabled": False}) as client:
        assert (await check(client.url, None)).passed
    assert re.search("^  sensevoice .*has no model.onnx$", capsys.readouterr().out, re.MULTILINE)


async def test_a_mistake_in_the_recordings_stops_it_before_any_engine_starts(tmp_path):
    place = ("--port", str(free_port()), "--recordings", tmp_path)
    assert await finish(COMMAND, "check", *place) == (
        2,
        f"neko-engine: {tmp_path}/transcripts.tsv cannot be read: No such file or directory\n",
    )
    status, output = await finish(COMMAND, "serve", *place)
    assert status == 2
    assert "--recordings is for check" in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_list_saved_on_windows_is_read(tmp_path, encoding):
    (tmp_path / "声").mkdir()
    (tmp_path / "声" / unicodedata.normalize("NFD", "だんぼう.wav")).write_bytes(WAV)
    rows = (
        "Text\tFile\tnote",
        '"暖房, ""つけて"""\t声\\だんぼう.wav',
        "\t\t",
        "暖房【だんぼう】 \t声/だんぼう.wav\t母",
    )
    (tmp_path / "transcripts.tsv").write_bytes("\r\n".join((*rows, "")).encode(encoding))
    assert [(each.text, each.reading, each.seconds) for each in recordings.load(tmp_path)] == [
        ('暖房, "つけて"', None, 1),
        ("暖房", "だんぼう", 1),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "must start with the columns file and text"),
        ("file,text\na.wav,猫", "split by a tab"),
        ("file\ttext\n", "lists no recordings"),
        ("file\ttext\n\na.wav 猫", "line 3: expected a file and its text"),
        ("file\ttext\nb.wav\t猫", "line 2: b.wav cannot be read: No such file"),
        ("file\ttext\ntranscripts.tsv\t猫", "is not WAV"),
        ("file\ttext\nlong.wav\t猫", "longer than 30 seconds"),
        ("file\ttext\na.wav\t冷房【れいぼう】をつけて", "a reading is of the whole text"),
        ("file\ttext\na.wav\t……", "nothing to pronounce"),
        ("PK\3\4\0\0", "must be text saved as"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, cause):
    (tmp_path / "a.wav").write_bytes(WAV)
    (tmp_path / "long.wav").write_bytes(audio.to_wav(np.zeros(31 * 8000, np.int16), 8000))
    (tmp_path / "transcripts.tsv").write_text(content)
    with pytest.raises(recordings.RecordingsError, match=cause):
        recordings.load(tmp_path)


@pytest.mark.parametrize(
    ("heard", "said", "reading", "errors"),
    [
        ("今の証明を二十分で消して。", "居間の照明を20分で消して", None, 0),
        ("3 分 タイマー", "三分タイマー", None, 0),
        ("レーボー", "冷房", "れいぼう", 0),
        ("こんにちわ", "今日は", "こんにちは", 0),
        ("日本", "日本", "にっぽん", 0),
        ("上げて", "開けて", None, 1),
        ("", "消して", None, 6),
        ("\0😀", "猫", None, 4),
    ],
)
def test_errors_are_counted_in_phonemes(heard, said, reading, errors):
    result = score(heard, said, reading)
    assert (result.errors, result.exact) == (errors, errors == 0)
