"""`/v1/readings`, with the real dictionaries."""

import pytest

from tests.engine.harness import running

OFF = {"enabled": False}


@pytest.fixture
async def read(tmp_path):
    stt = {"backend": "whisper", "whisper_model": "."}
    async with running(tmp_path, chat=OFF, embeddings=OFF, stt=stt) as client:
        await client.wait("readings", state="ready")

        async def read(texts):
            async with client.http.post("/v1/readings", json={"texts": texts}) as response:
                return response.status, await response.json()

        yield read


async def test_a_made_up_word_keeps_each_kanjis_other_readings(read):
    text = "22度の弾棒、浸湿、BRAVIAを貸して"
    _, body = await read([text, "", "ケレビ\x00🐈"])
    found, empty, unknown = body["readings"]
    words = {(text[each["start"] : each["end"]], each["kana"]): each for each in found}
    assert words["弾", "タマ"]["usual"]
    assert not words["弾", "ダン"]["usual"]
    assert words["貸し", "カシ"]["verb"]
    assert ("浸", "シン") in words
    assert ("BRAVIA", "ブラビア") in words
    assert not any(written[0].isdecimal() for written, _ in words)
    assert empty == []
    assert all(each["end"] - each["start"] < 3 for each in unknown)


@pytest.mark.parametrize("texts", ["猫", [1], ["猫" * 121], ["猫"] * 257])
async def test_bad_or_too_much_text_is_refused(read, texts):
    status, body = await read(texts)
    assert (status, body["error"]["message"][:5]) == (400, "texts")
