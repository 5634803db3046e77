"""The settings file, as people write it."""

import re
import unicodedata

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from devkit.toolchain import ROOT
from neko_engine.settings import Settings, SettingsError, load


def read(folder, content, encoding="utf-8"):
    file = folder / "engine.yaml"
    file.write_bytes(content.encode(encoding))
    return load(file)


@pytest.mark.parametrize("content", ["", "# nothing\n", "chat:\ntts:\n  voicevox_url:\n"])
def test_what_is_left_empty_is_left_at_its_default(tmp_path, content):
    assert read(tmp_path, content) == load(None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    content = "api_key: 0123\r\ntts:\r\n  style: 猫使ビィ\r\n  speed: 1.2\r\n"
    chosen = read(tmp_path, content, encoding)
    assert (chosen.api_key, chosen.tts.style, chosen.tts.speed) == ("0123", "猫使ビィ", 1.2)


def test_shift_jis_is_named(tmp_path):
    with pytest.raises(SettingsError, match="saved as UTF-8"):
        read(tmp_path, "tts:\n  style: ずんだもん\n", "cp932")


@pytest.mark.parametrize("url", ["http://pi:50021/", " http://pi:50021 ", "HTTP://pi:50021/#"])
def test_a_pasted_url(tmp_path, url):
    assert read(tmp_path, f"tts:\n  voicevox_url: '{url}'").tts.voicevox_url == "http://pi:50021"


TYPED = {
    "api_key": "a-word",
    "chat": {"url": "http://desk:8080", "model": "gemma4:e2b", "enabled": "true"},
    "stt": {"backend": "whisper", "whisper_model": "base"},
    "tts": {"speed": "1.2"},
    "embeddings": {"model": "gemini-embedding-001", "api_key": "key"},
    "routes": [{"name": "デスク", "provider": "llama-server", "url": "http://pc", "weight": "3"}],
}


def retyped(value, change):
    if isinstance(value, dict):
        return {key: retyped(each, change) for key, each in value.items()}
    return [retyped(each, change) for each in value] if isinstance(value, list) else change(value)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: f"\u00a0{text}\u3000",
        lambda text: text.title() if re.match("whis|base|llama|gemini|true", text) else text,
        lambda text: f"{text}.0" if text.isdigit() else text,
    ],
    ids=["full width", "split kana", "spaces", "capitals", "a point"],
)
def test_values_as_people_type_them(tmp_path, change):
    clean = read(tmp_path, yaml.dump(TYPED))
    assert (clean.routes[0].name, clean.routes[0].weight, clean.tts.speed) == ("デスク", 3, 1.2)
    assert read(tmp_path, yaml.dump(retyped(TYPED, change))) == clean


def test_the_manuals_examples_load(tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/engine.md").read_text(), re.DOTALL)
    assert examples
    assert all(read(tmp_path, example) != load(None) for example in examples)


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "cat.gguf").touch()
    assert read(tmp_path, "chat:\n  model: cat.gguf").chat.model == str(tmp_path / "cat.gguf")


def test_the_environments_key_wins_and_is_never_shown(tmp_path, monkeypatch):
    monkeypatch.setenv("NEKO_API_KEY", "hunter2\n")
    chosen = read(tmp_path, "api_key: other\nchat: {url: 'http://pi', api_key: hunter2}")
    assert chosen.api_key == "hunter2"
    assert "hunter2" not in repr(chosen)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("tts: {sped: 1}", "tts.sped: "),
        ("tts: {speed: 3}", "tts.speed: value must be at most 2"),
        ("tts: {speed: nan}", "tts.speed: "),
        ("tts: {voicevox_url: 'pi:50021'}", "tts.voicevox_url: expected a URL"),
        ("chat: {url: 'http://me:hunter2@pi'}", "chat.url: expected a URL"),
        ("chat: {model: absent.gguf}", "chat.model: no such file"),
        ("chat: {api_key: hunter2}", "chat.api_key: has no use without chat.url"),
        ("stt: {backend: siri}", "stt.backend: value must be one of"),
        ("stt: {sensevoice_model: absent}", "stt.sensevoice_model: no such folder"),
        ("stt: {whisper_model: huge}", "stt.whisper_model: expected a folder, or one of"),
        ("embeddings: {model: word2vec}", "embeddings.model: expected a file, or"),
        ("embeddings: {model: gemini-embedding-001}", "embeddings.api_key: is needed"),
        ("embeddings: {api_key: hunter2}", "embeddings.api_key: has no use without gemini"),
        ("api_key: hunter2 猫", "api_key: expected ASCII"),
        ("api_key: 'hunter2", "line 1"),
        ("tts:\n\tspeed: 1", "line 2"),
        ("tts:\n\u3000speed: 1", "full-width space"),
        ("tts: {speed: 1}\ntts: {style: 3}", "tts is given twice"),
        ("routes: {deep: claude}", "routes: expected a list"),
        ("routes: [deep]", "routes.0: expected a dictionary"),
        ("routes: [{name: a, provider: siri}]", "routes.0.provider: value must be one of"),
        ("routes: [{name: a, provider: gemini, model: m}]", "routes.0.api_key: is needed"),
        ("routes: [{name: a, provider: openai, api_key: hunter2}]", "routes.0.model: is needed"),
        ("routes: [{name: a, provider: llama-server, url: ''}]", "routes.0.url: is needed"),
        ("routes: [{name: '*', provider: ollama}]", "routes.0.name: expected up to 40"),
        ("routes: [{name: default, provider: ollama}]", "routes.0.name: cannot be default"),
        ("routes: [{name: a, provider: ollama, order: 0}]", "routes.0.order: expected a whole"),
        ("routes: [{name: a, provider: ollama, order: 1.5}]", "routes.0.order: expected a whole"),
        ("api_key:\u00a0hunter2\ntts:", "line 2: .*plain spaces"),
        ("api_key：hunter2", "half-width"),
        ("- chat", "must hold keys"),
        pytest.param("#" * 70_000, "larger than", id="large"),
    ],
)
def test_a_mistake_is_named_without_its_value(tmp_path, content, cause):
    with pytest.raises(SettingsError, match=cause) as caught:
        read(tmp_path, content)
    assert "hunter2" not in str(caught.value)


KEYS = st.sampled_from(
    [
        *("api_key", "enabled", "model", "url", "arguments", "chat_template"),
        *("index_dir", "query_prefix", "name", "provider", "order"),
        *("backend", "whisper_model", "speed", "style", "voicevox_url", "openjtalk_voice"),
        *("reazonspeech_model", "sensevoice_model"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text() | st.sampled_from(["\0", "x" * 300, "~x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=3,
)
NAMES = ("chat", "stt", "tts", "embeddings", "routes")
SECTION = st.dictionaries(KEYS, VALUES)
SECTIONS = st.dictionaries(st.sampled_from(NAMES), SECTION | st.lists(SECTION, max_size=2))


@given(content=st.binary() | st.text().map(str.encode) | SECTIONS.map(yaml.dump).map(str.encode))
def test_any_file_gives_settings_or_a_message(tmp_path_factory, content):
    file = tmp_path_factory.getbasetemp() / "any.yaml"
    file.write_bytes(content)
    try:
        outcome = load(file)
    except SettingsError as err:
        outcome = str(err)
    assert isinstance(outcome, Settings) or outcome.startswith((str(file), *NAMES))
