"""Pasted addresses. The forms' own tests have the model server's, and the accounts' Bluesky's."""

import pytest

from custom_components.neko.addresses import clean_host, clean_origin, clean_server_url


def test_every_kind_of_address_is_cleaned_alike():
    for pasted in (
        "「neko-pi.local:80１」",
        "\u202aｎｅｋｏーｐｉ。local：801\u202c",
        "<neko‐pi.local:801/>\n",
    ):
        assert clean_server_url(pasted) == "http://neko-pi.local:801"
        assert str(clean_origin(pasted)) == "https://neko-pi.local:801"
        assert clean_host(pasted, 10700) == ("neko-pi.local", 801)


def test_a_host_may_be_a_bare_ipv6_address_or_in_katakana():
    assert clean_host("fd00::1", 10700) == ("fd00::1", 10700)
    assert clean_server_url("fd00::1") == "http://[fd00::1]"
    assert clean_host("サーバー.local", 10700) == ("サーバー.local", 10700)


def test_what_is_no_address_of_any_kind():
    for pasted in ("", "pi 801", "pi:port", "pi:99999", "http:/pi", "[::1"):
        for clean in (clean_server_url, clean_origin, lambda text: clean_host(text, 10700)):
            with pytest.raises(ValueError):  # noqa: PT011
                clean(pasted)
