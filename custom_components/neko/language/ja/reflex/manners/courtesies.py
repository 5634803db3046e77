"""Reads thanks, an apology and 「なんでもない」. Greetings are read with the routines."""

import re

from .....types.calls import Call
from ...text.folding import Pause
from ...text.patterns import any_of
from ..dialogue import Understanding
from ..readers import Sentence
from .common import CAT, all_of, telling

_END = "(?:です|でした|だ|や|じゃ)?(?:(?!ありがと|なんでも)[ねなよわのうあえぞ]|っす){0,3}"
_MUCH = any_of(
    "いつも 毎日 今日も 一日 気がきくね 気が利くね どうも ほんとに 本当に ほんま ほんと"
    " めっちゃ すごく とても さっきは 大変"
)
_FOR = "(?:[^て]{1,8}て(?:くれて|もらって|くださって))"
_RETRACTING = any_of("ううん いや いえ いいえ いいや やっぱ やっぱり 別に べつに ごめん 失礼 まあ")
_THANKS = any_of(
    "サンキューベリーマッチ サンキュー かたじけない 恩に着る お世話さま お世話様 おおきに だんだん"
    " あざす あざっす どうも"
)
_COURTESIES = {
    "never_mind": (
        f"(?:{_RETRACTING})*"
        f"(?:(?:何|なん|なに)でも(?:ない|ありません|あらへん|ありゃせん|ねえ|なか"
        f"|ございません)|(?:なん|何)も(?:ない|あらへん)"
        f"|[呼よ]んだだけ|[呼よ]んでみただけ|[呼よ]んで(?:ない|ません|へん)"
        f"|気にし(?:ないで|んといて|なくていい)"
        f"|(?:いいの){2}|(?<=まあ)いいや|(?:あと|後)でいいや?|(?:かまへん)?ほっといて"
        f"|やっぱり?やめた|こっちの話|(?:独り言|ひとりごと)(?=です|だ|や|じゃ)"
        f"|用[はも]ない"
        f"|{CAT}に(?:[言い]った(?:ん|の)(?:じゃ|では)ない|(?:言|話し)っ?てない)"
        f"|(?:間違|まちが)え(?:た|ちゃった|ました)"
        "|(?:何|なに)を?[言い](?:う|おうとした)(?:んだ|の)?か(?:忘|わす)れ(?:た|ちゃった"
        "|ました))(?:ください)?"
    ),
    "thanks": (
        f"{_FOR}?{_MUCH}*(?:(?:ありがと[うお]*|有難う|有り難う|あんがと)(?:ござい(?:ます"
        f"|ました)|さん)?"
        f"|{_THANKS}"
        "|感謝(?:します|してる|しています)?"
        f"|(?:助|たす)か(?:った|る|りました|ります))"
    ),
    "apology": (
        f"{_MUCH}*(?:ごめん(?:なさい)?|御免|(?:すみ|すい)ませんでした"
        f"|(?<=いつも)すま(?:ない|ん)|すまなかった|すまんかった|悪かった"
        "|申し訳(?:ない|ありません|ございません))"
    ),
    "well_done": f"{_MUCH}*(?:お(?:疲|つか)れ|ご(?:苦労|くろう))(?:様|さま|さん)?",
    "hello": any_of("はじめまして 初めまして ごきげんよう はいさい やっほー ハロー ちわ ちーっす"),
    "long_time": "お?(?:久|ひさ)しぶり",
    "farewell": any_of("さようなら さよなら バイバイ またね また明日 またあとで じゃあね"),
}
_ANY = re.compile("|".join(f"(?P<{key}>{words}{_END})" for key, words in _COURTESIES.items()))
_DECLINES = re.compile(
    f"{any_of('いや いえ いいえ やっぱ やっぱり まあ')}+(?:いい|なし|大丈夫)(?:や|わ|です|よ|で)?"
    f"|{any_of('いや いえ いいえ やっぱ やっぱり')}*(?:やめ(?:と|てお)(?:く|きます)|結構"
    f"|けっこう){_END}"
)


def read_courtesy(sentence: Sentence) -> Understanding | None:
    """Return the few words that answer it."""
    if sentence.text.pauses[-1] is Pause.QUESTION:
        return None
    if sentence.scope.situation.asked and all_of(sentence, _DECLINES):
        return telling(Call("greet", {"greeting": "never_mind"}))
    found = all_of(sentence, _ANY)
    return telling(Call("greet", {"greeting": found.lastgroup})) if found else None
