"""What the integration has Home Assistant install, at once or on first use."""

from importlib import import_module

from . import run


def requirements() -> None:
    """Import each."""
    for name in ("openai", "dateutil.rrule", "wyoming.client", "atproto", "ddgs.ddgs"):
        import_module(name)


def spake2() -> None:
    """Agree on a key, as pairing does."""
    library = import_module("spake2")
    one, other = library.SPAKE2_A(b"123456"), library.SPAKE2_B(b"123456")
    first, second = one.start(), other.start()
    assert one.finish(second) == other.finish(first)


def openai() -> None:
    """Read JSON with jiter and pydantic."""
    fields = import_module("jiter").from_json(b'{"text": "neko"}')
    assert import_module("openai.types.audio").Transcription.model_validate(fields).text == "neko"


def atproto() -> None:
    """Count graphemes with regex, and write a record with libipld."""
    assert len(import_module("regex").findall(r"\X", "🐈‍⬛だ")) == 2
    library = import_module("libipld")
    assert library.decode_dag_cbor(library.encode_dag_cbor({"a": "猫"})) == {"a": "猫"}


def ddgs() -> None:
    """Read a page with lxml, and set up primp's TLS."""
    assert import_module("lxml.html").fromstring("<p>ね<b>こ</b></p>").text_content() == "ねこ"
    assert import_module("primp").Client(timeout=1).timeout == 1


if __name__ == "__main__":
    run(requirements, spake2, openai, atproto, ddgs)
