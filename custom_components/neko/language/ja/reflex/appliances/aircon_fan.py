"""Reads 「エアコンのファンを強に」, where ファン is no device."""

import re
from dataclasses import replace

from ...text.folding import spell
from ..dialogue import Understanding
from ..readers import Sentence
from .reader import read_appliance

_OF_AN_AIRCON = re.compile("((?:エアコン|クーラー|冷房|暖房)の?)ファン(?!ヒーター)(?:の強さ)?")
_STOPS = re.compile("止|とめ|消|けし|切|オフ")


def read_aircon_fan(sentence: Sentence) -> Understanding | None:
    """Return what it would mean with 風量, unless a device has that name."""
    source = sentence.text.source
    found = _OF_AN_AIRCON.search(source)
    if not found or _STOPS.search(source) or sentence.scope.names.is_device(found[0]):
        return None
    words = _OF_AN_AIRCON.sub(r"\1風量", source)
    return read_appliance(replace(sentence, text=spell(words))) or sentence.read(words)
