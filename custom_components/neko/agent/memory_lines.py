"""What the cat says about its memory."""

from enum import Enum

from ..tools.base import NO_MEMORY

_USE_THE_ACTION = "声ではできぬ。管理者が「忘れる」アクションで行うのだ。"


class MemoryLine(Enum):
    """In Japanese and in English."""

    FORGOT = ("「{words}」の話は忘れたぞ。", 'I have forgotten "{words}". ')
    FORGOT_THOSE = ("その{count}件は忘れたぞ。", "I have forgotten them.")
    FORGOT_THAT = ("その話は忘れたぞ。", "I have forgotten it.")
    NOTHING_LEFT = ("おぬしの今の話は、残っておらぬ。", "What you just said is not stored. ")
    NONE_SO_EARLY = ("それより前の話は、残っておらぬ。", "I have nothing of yours before that.")
    NOT_KEPT = ("分かった。その話は、記録に残さぬぞ。", "I will keep no record of that. ")
    OFF_RECORD = (
        "これから{minutes}分の間、おぬしの話は記録に残さぬぞ。",
        "I will keep no record of what you say for {minutes} minutes.",
    )
    THIS_ONE = ("「{words}」を忘れてよいのだな？", 'Shall I forget "{words}"?')
    THIS_ONE_TOO = ("その前の「{words}」も忘れてよいのだな？", 'Shall I also forget "{words}"?')
    THESE = (
        "「{words}」など{count}件を忘れてよいのだな？",
        'Shall I forget {count} exchanges, such as "{words}"?',
    )
    EACH = ("「{words}」の{count}件を忘れてよいのだな？", 'Shall I forget "{words}"?')
    BETWEEN_QUOTES = ("」と「", '" and "')
    THIS_TOPIC = (
        "「{words}」の話を{count}件、忘れてよいのだな？",
        'Shall I forget what I have on "{words}" ({count} in all)?',
    )
    OTHERS_TOO = ("ほかで聞いた話も入っておる。", "Some of it was said by others. ")
    UNKNOWN = ("「{words}」のことは、記憶にない。", 'I have nothing on "{words}".')
    NOT_YOURS = (
        "おぬしから聞いた「{words}」の話は、残っておらぬ。",
        'I have nothing from you on "{words}".',
    )
    NOT_EVERYTHING = (
        f"すべて忘れるのは、{_USE_THE_ACTION}",
        "Forgetting everything takes an administrator, and the Forget action.",
    )
    TOO_MANY = (
        f"{{count}}件より多く忘れるのは、{_USE_THE_ACTION}",
        "Forgetting more than {count} exchanges takes an administrator, and the Forget action.",
    )
    NO_FILE = (NO_MEMORY, "I cannot use my memory file. See Repairs in Home Assistant.")
    NOT_STORED = ("すまぬ、今の話は覚えられなかった。", "Sorry, I could not store that. ")
    SAY_AGAIN = ("覚えることを、もう一度言ってくれ。", "Tell me again what to remember.")

    def text(self, japanese: bool, **values: object) -> str:
        """Return it in the turn's language."""
        return self.value[0 if japanese else 1].format(**values)
