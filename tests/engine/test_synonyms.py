"""`/v1/synonyms`, with the real dictionary."""

from tests.engine.harness import running

OFF = {"enabled": False}


async def test_a_word_leads_to_its_spellings_and_synonyms(tmp_path):
    stt = {"backend": "whisper", "whisper_model": "."}
    async with running(tmp_path, chat=OFF, embeddings=OFF, stt=stt) as client:
        await client.wait("readings", state="ready")

        async def ask(text):
            async with client.http.post("/v1/synonyms", json={"text": text}) as response:
                return response.status, await response.json()

        _, body = await ask("ゆいのチャリの鍵と、ほちょうきを貰った")
        words = {each["written"]: each for each in body["words"]}
        assert "自転車" in words["チャリ"]["synonyms"]
        assert "カギ" in words["鍵"]["spellings"]
        assert "結衣" in words["ゆい"]["spellings"]
        assert words["ほちょうき"]["spellings"] == ["補聴器"]
        assert "の" not in words
        for text in ("", "\x00\ud800🐈"):
            assert await ask(text) == (200, {"words": []})
        assert len((await ask("あのかのはの" * 66))[1]["words"]) <= 32
        for text in ("猫" * 401, ["猫"]):
            assert (await ask(text))[0] == 400
