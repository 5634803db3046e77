"""The one filter between the model's stream and speech.

Its output does not depend on how the stream is cut. It runs on the event loop, so it gives up on a
reply that is far longer than any that is asked for.
"""

import re
import unicodedata
from enum import Enum, auto

from ..language.ja import model_text as ja
from ..language.ja.text.folding import fold, is_longer
from ..language.ja.text.sentences import SentenceSplitter, has_words
from .leaked_calls import is_call, may_start_call

MAX_LENGTH = 5000  # characters, not counting thoughts
MAX_SENTENCES = 200
_MAX_REPLAYS = 4

_THOUGHT = "(think|thinking|thought|reasoning)"
_THOUGHT_START = re.compile(rf"(<\|channel>|[<\[]{_THOUGHT}[>\]])$", re.IGNORECASE)
_THOUGHT_END = re.compile(rf"(<channel\|>|[<\[]/{_THOUGHT}[>\]])", re.IGNORECASE)
# What follows these is the model playing another part.
_OTHER_TURN = re.compile(r"(<\|tool_response>|(<\|turn>|<start_of_turn>|<\|im_start\|>)user)$")
_LONGEST_MARKER = 24
_MARKER_ENDS = (">", "]", "user")

_ROLE = re.compile(
    r"(<\|turn>|<start_of_turn>|<\|im_start\|>)(model|assistant)"
    rf"|^\s*((model|assistant)\n|({ja.SPEAKER_LABELS}|Neko|[Aa]ssistant)[:：] *)"
)
_TOKEN = re.compile(r"<[|/]?[A-Za-z\"][\w\"]*(\s[^<>]*=[^<>]*)?[|/ ]*>|<[|/][\w\"|]*$|<0x\w\w>")
_FENCE = re.compile(r"```[A-Za-z]*")
_LINK = re.compile(r"!?\[([^\]]*)\]\([^)]*\)")
_LINE_MARKUP = re.compile(rf"^\s*(#{{1,6}} ?|>+ ?|[-*+] +|[{ja.BULLETS}] *|\d{{1,2}}[.)] +)+")
_INLINE_MARKUP = re.compile(r"[*`|{}]+|~~|(?<![A-Za-z0-9])_+|_+(?![A-Za-z0-9])")
_SHORTCODE = re.compile(r":[a-z_]{3,}:")
_NUMBERING = re.compile(r"\s*\d{1,2}\. ?")
_TIMES = re.compile(r"(?<=\d) ?\* ?(?=\d)")
# Stage directions and faces: （あくび）, *伸びをする*, (=^・^=), and the prompt's own [寝室、夜].
_ASIDE = re.compile(r"^\s*([(（\[][^()（）\[\]]*[)）\]]|\*[^*\x00-\x7f]+\*(?=\s|$))\s*")
_FACE = re.compile(
    rf"[ฅ]?[(（](?=[^()（）]*[\^ω´∀▽＾Φд])[^()（）]*+[)）][{ja.FACE_ARMS}]?"
    rf"|[(（]([>;T]_[<;T]|{ja.LAUGH})[)）]|\^_?\^"
)
_SKIP = re.compile(f"(skip|{ja.SKIP}){ja.AFTER_SKIP}")
# With a reason, or in brackets; but not "Skip the coffee."
_SKIP_EXPLAINED = re.compile(r"\W*skip\s*(skip|[^\sa-z0-9])")
_HAND_OVER = re.compile(rf"\W*(deep|{ja.DEEP}){ja.AFTER_DEEP}(\W*|\s*[(:{ja.COMMA}].*)")
_THOUGHT_HEADINGS = ("thinking", "thinkingprocess", "thoughtprocess")


class _Mode(Enum):
    SPEAKING = auto()
    THINKING = auto()
    MAYBE_THINKING = auto()  # after a lone `thought`, whose opening token the server dropped
    MAYBE_CALLING = auto()
    FINISHED = auto()


class ReplyFilter:
    """Lets whole sentences of plain words through."""

    def __init__(self, *, may_hand_over: bool = False) -> None:
        self.handed_over = False
        self._may_hand_over = may_hand_over
        self.leak = ""  # a tool call written as text; known after `finish`
        self.skipped = False
        self.cut_off = False  # it went past a limit, and the rest was dropped
        self._length = self._sentences = 0
        self._mode = _Mode.SPEAKING
        self._splitter = SentenceSplitter()
        self._held = ""
        self._started = False
        self._may_call = True

    def feed(self, text: str) -> list[str]:
        """Return the sentences that may now be spoken."""
        sentences, position = [], 0
        while position < len(text) and self._mode is not _Mode.FINISHED:
            if self._mode is _Mode.MAYBE_CALLING:
                self.cut_off |= len(self._held) + len(text) - position > MAX_LENGTH
                self._held = (self._held + text[position:])[:MAX_LENGTH]
                break
            if self._mode is _Mode.SPEAKING:
                sentences += self._speak(text[position])
                position += 1
            else:
                position = self._think(text, position)
        return sentences

    def finish(self) -> list[str]:
        """Return the rest, at the end of the stream."""
        sentences, replays = [], 0
        while self._mode is not _Mode.FINISHED:
            if self._splitter.pending:  # also the words before a thought that never ended
                if self._mode is _Mode.THINKING:
                    self._mode, self._held = _Mode.SPEAKING, ""
                sentences += self._release(self._splitter.take())
            elif self._mode is _Mode.MAYBE_THINKING and replays < _MAX_REPLAYS:
                replays += 1
                sentences += self._replay(_after_thinking(self._held))
            elif self._mode is _Mode.MAYBE_CALLING and self._holds_mere_words():
                self._may_call = False  # it was a fence or a brace around mere words
                sentences += self._replay(_FENCE.sub("", self._held))
            else:
                self.leak = self._held if self._mode is _Mode.MAYBE_CALLING else ""
                self._mode = _Mode.FINISHED
        return sentences

    def _holds_mere_words(self) -> bool:
        return self._may_call and not (is_longer(self._held, MAX_LENGTH) or is_call(self._held))

    def _replay(self, text: str) -> list[str]:
        self._mode, self._held = _Mode.SPEAKING, ""
        return self.feed(text)

    def _think(self, text: str, position: int) -> int:
        """Pass over a thought, and return where in the text it ends."""
        before = self._held[-_LONGEST_MARKER:]
        if marker := _THOUGHT_END.search(before + text[position:]):
            self._mode, self._held = _Mode.SPEAKING, ""
            return position - len(before) + marker.end()
        self._held = (self._held + text[position:])[-MAX_LENGTH:]
        return len(text)

    def _speak(self, char: str) -> list[str]:
        self._length += len(fold(char))
        if self._length > MAX_LENGTH or self._sentences >= MAX_SENTENCES:
            self.cut_off, self._mode = True, _Mode.FINISHED
            return []
        ended = self._splitter.feed(char)
        sentences = [sentence for raw in ended for sentence in self._release(raw)]
        if self._mode is not _Mode.SPEAKING:
            self._held += self._splitter.take()
            return sentences
        pending = self._splitter.pending
        if not pending.endswith(_MARKER_ENDS):
            return sentences
        recent = max(0, len(pending) - _LONGEST_MARKER)
        if marker := _THOUGHT_START.search(pending, recent):
            self._splitter.pending, self._mode = pending[: marker.start()], _Mode.THINKING
        elif _THOUGHT_END.search(pending, recent):
            self._splitter.take()
        elif marker := _OTHER_TURN.search(pending, recent):
            sentences += self._release(self._splitter.take()[: marker.start()])
            if self._mode is _Mode.SPEAKING:
                self._mode = _Mode.FINISHED
        return sentences

    def _release(self, raw: str) -> list[str]:
        if self._mode is not _Mode.SPEAKING:
            self._held += raw
            return []
        self._sentences += 1
        if is_call(raw) or (self._may_call and may_start_call(raw)):
            self._mode, self._held = _Mode.MAYBE_CALLING, raw
            return []
        if not self._started and _SKIP_EXPLAINED.match(fold(raw)):
            self.skipped, self._mode = True, _Mode.FINISHED
            return []
        sentence = words_of(raw)
        if not has_words(sentence) or _NUMBERING.fullmatch(raw):
            return []
        word = "".join(filter(str.isalnum, fold(sentence)))
        if word == "thought" or (word in _THOUGHT_HEADINGS and not self._started):
            self._mode, self._held = _Mode.MAYBE_THINKING, ""
            return []
        if self._may_hand_over and _HAND_OVER.fullmatch(fold(sentence).strip()):
            self.handed_over, self._mode = True, _Mode.FINISHED
            return []
        if _SKIP.fullmatch(word):
            self.skipped, self._mode = not self._started, _Mode.FINISHED
            return []
        if (bare := _ASIDE.sub("", _FACE.sub("", _unwrap(raw)))) != raw:
            sentence = words_of(bare)
        if not has_words(sentence):
            return []
        self._started = True
        return [sentence]


def _after_thinking(text: str) -> str:
    """Guess where a thought that was never closed ends: Gemma thinks in English, and in lists."""
    lines = text.strip().rpartition("\n\n")[2].splitlines(keepends=True)
    english = [number for number, line in enumerate(lines) if re.match(r"[\W\d]*[A-Za-z]+ ", line)]
    return "".join(lines[english[-1] + 1 :] if english else lines) or "".join(lines[-1:])


def _unwrap(raw: str) -> str:
    """Take away the template's tokens, and the markup that can hold a sentence."""
    return _LINK.sub(r"\1", _TOKEN.sub("", _ROLE.sub("", raw))).replace("\\n", " ")


def words_of(raw: str) -> str:
    """Return the words. What separates them from the next sentence is kept."""
    text = _TIMES.sub("×", _LINE_MARKUP.sub("", _unwrap(raw)))
    text = _INLINE_MARKUP.sub("", _SHORTCODE.sub("", text))
    text = "".join(char for char in text if not _is_picture(char)).strip()
    text = re.sub(rf"^[{ja.NEVER_FIRST}\s]+", "", re.sub(r" {2,}", " ", text))
    if raw.endswith("\n") and not text.endswith(ja.SENTENCE_ENDS):
        return text + "\n"
    return text + " " if raw.endswith(" ") and text[-1:].isascii() else text


def _is_picture(char: str) -> bool:
    """Emoji, their joiners and modifiers, and control characters. °, ℃ and ㎡ are words."""
    if char in "°℃℉\n" or "\u3200" <= char <= "\u33ff":
        return False
    return (
        unicodedata.category(char) in ("So", "Cc", "Cf", "Cs", "Co", "Me")
        or "\ufe00" <= char <= "\ufe0f"
        or "\U0001f000" <= char <= "\U0001faff"
    )
