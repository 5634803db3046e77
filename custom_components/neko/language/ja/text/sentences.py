"""Cuts streamed text into sentences, the same way however the stream is cut."""

import re

_STOPS = "。！？"
_ASCII_STOPS = (".", "!", "?")
_OPENERS = "「『（"
_CLOSERS = "」』）"
# Past the first length a sentence is cut at a comma or space; past the second, anywhere.
LONG = 100
LONGEST = 250
BETWEEN_NAMES = re.compile("[:：,、，]")
_AS_A_SENTENCE = re.compile(
    r"[。！!]|[^ぁ-ゖー][ぁ-ゖ]{3,}ー?$|[ぁ-ゖ]{7}|(?:[A-Za-z']+ ){3}[A-Za-z]"
)


class SentenceSplitter:
    """Gives each sentence as soon as its last character is in. Joined, they are the input."""

    def __init__(self) -> None:
        self.pending = ""
        self._depth = 0

    def feed(self, text: str) -> list[str]:
        """Return the sentences that this text completes."""
        sentences = []
        for char in text:
            # 23.4 and example.org/?q are not ends, so an ASCII stop waits for the next character.
            after_stop = self.pending.endswith(_ASCII_STOPS) and not self._depth
            if after_stop and not char.isascii() and char not in _CLOSERS:
                sentences.append(self.take())
            self.pending += char
            # 「行こう！」と言った is one sentence.
            self._depth = max(0, self._depth + (char in _OPENERS) - (char in _CLOSERS))
            if (
                char == "\n"
                or (char in _STOPS and not self._depth)
                or (char == " " and after_stop)
                or len(self.pending) >= (LONG if char in "、 " else LONGEST)
            ):
                sentences.append(self.take())
        return sentences

    def take(self) -> str:
        """Return what is left over, and start afresh."""
        sentence, self.pending, self._depth = self.pending, "", 0
        return sentence


def is_worded_as_a_sentence(text: str) -> bool:
    """Tell a sentence from a name: by a stop, a tail of hiragana, or four English words."""
    return bool(_AS_A_SENTENCE.search(text.strip()))


def has_words(text: str) -> bool:
    """Return whether there is anything to say in it."""
    return any(char.isalnum() for char in text)
