"""The forms in which an owner may have written a sentence that was said to the cat."""

import re
import unicodedata

from .reflex.called_by_name import without_call
from .reflex.routines.greetings import SPELLINGS, greeting_named
from .text.folding import spell

_PAUSES = re.compile(r"(?<![ -~])[\s、]+|[\s、]+(?![ -~])")


def wordings(text: str, own_name: str) -> list[str]:
    """Return them, the likeliest first. With the name left in, a wildcard would take it."""
    request = without_call(text, own_name)
    greeting = greeting_named(spell(request).letters)
    plain = _PAUSES.sub("", unicodedata.normalize("NFKC", request))
    forms = (request, plain, text, *(SPELLINGS[greeting] if greeting else ()))
    return list(dict.fromkeys(filter(None, forms)))
