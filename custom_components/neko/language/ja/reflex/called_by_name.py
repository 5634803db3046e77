"""Tells from a transcript whether the cat was called, or a ringing timer was answered."""

import re
import unicodedata
from difflib import SequenceMatcher

from .. import DEFAULT_NAME
from ..text.folding import Pause, Spelling, spell
from ..text.patterns import any_of

_LONGEST_STOP = 120  # characters
_LONGEST_CALL = 60
_LONGEST_SAYING = 1000
_HAIL = any_of("おい ねえ ねー なあ やあ あの へい hey ok オーケー オッケー もしもし")
_HONORIFIC = any_of("ちゃん さん くん 君 さま 様 殿")
_TITLE = f"(?:{_HONORIFIC}|よ|や)"
_STOP = any_of(
    "止め とめ 止まって とまって 止まれ とまれ 停止 ストップ stop 消し けし 切って きって やめ"
    " キャンセル 解除 終わり おわり 終了 オフ うるさい 静かに しずかに もういい"
)
_ACKNOWLEDGE = any_of(
    "大丈夫 はい うん わかった 分かった わかりました 分かりました 了解 りょうかい オーケー オッケー"
    " ok ありがとう ありがと"
)
# Fewer, since a listener's 「うん」 or 「わかった」 is no reason to stop talking.
_STOP_TALKING = any_of(
    "止め とめ 留め 泊め 止まって とまって 止まれ とまれ 停止 ストップ stop やめ 辞め キャンセル"
    " うるさい 静かに しずかに 黙って だまって 黙れ だまれ もういい"
)
# The ス of 「ストップ」 is a whisper, which is the first thing to be lost under the cat's voice.
_STOP_BY_SOUND = "(?:[すず]っ?)?[とど]っ?ぷ"
_OWN_WORDS = 0.75  # of a transcript's letters
_AROUND_STOP = any_of(
    "タイマー アラーム ベル 音 それ もう は を て ろ る よ ね な です ください 下さい くれ して"
    " いい お願い おねがい します ございます ちょうだい"
)
_FILLER = any_of("あ あっ えっと ええと そうだ ところで じゃあ それじゃ ちょっと ほら")
# These may come first too, if the name is set apart: 「ただいま、ねこ、こたつ消して」.
_GREETING = any_of(
    "おはよう ございます ただいま おやすみ こんにちは こんばんは ありがとう ごめん ごめんね"
    " すみません 悪い え うん ん あのさ あのね さて よし さあ そういえば それから あと ねえねえ"
)
_PLEASE = re.compile(f"(?:{any_of('お願い おねがい します 頼む たのむ よろしく ね よ')})*")
# What makes a word the subject of a sentence, or part of a longer one: 猫が, たまに, 猫舌.
_MENTIONED = re.compile(
    any_of(
        "が を の に へ も と で や は って っぽ から より まで だけ しか など とか なら"
        " なんて みたい だ です じゃ"
        " たち 達 ら 派 舌 背 用 好き ずき 嫌い 型 耳 目 毛 缶 砂 草 族 科 屋 柄 年 語"
        " カフェ アレルギー 動画 グッズ パンチ タワー じゃらし まんま ばば かぶ 被 だまし 撫で なで"
        " 田 山 村 沢 ふんじゃ 踏ん 柳 足 バス 鍋 ミーム ちぐら 島 ろ れ ん ご ねぎ"
    )
)
# These begin as a particle does, and are none.
_NOT_A_PARTICLE = re.compile(
    any_of(
        "もう もっと もし でんき でかけ では とめ とけい とり とって やめ やっぱ はやく はい はら"
        " はなし だんぼう だれ だいじょうぶ じゃあ じゃね ごめん ごはん ご飯 らいと らじお れいぼう"
        " れしぴ れす ろっく にゅす にっき へや のど がれじ がんば といれ もにた でんわ"
    )
)
# What is said of cats at large, and not to this one: 「猫、飼ってるんですか？」.
_OF_CATS = re.compile(
    any_of("は も って が うち 実家 私も 今 昔 何 すごく とても 本当に ほんと めっちゃ")
    + "{0,3}[0-9一二三四五六七八九]*"
    + any_of(
        "飼 かってる かってま 匹 派 犬も 犬より 犬とか かわいい 可愛 かわいか 好きなん 好きです"
        " 苦手 アレルギーな アレルギーで 拾っ 逃げ 鳴いて いいですね いいですよね いいよね いいなあ"
        " わんちゃん いるんで いるの いました いたよ いないの"
    )
)
_BEFORE_CATS = re.compile(any_of("飼って 飼い 犬派 かわいい 可愛い 好きなん"))
# A sentence that is over, so that a name after it is not what it describes: 「つけて猫」.
_CLOSED = re.compile(
    f"{any_of('て ください 下さい くれ ちょうだい お願い')}$"
    f"|{any_of('おはよう おやすみ ただいま ありがとう')}$"
    f"|{any_of('いってきます 行ってきます こんにちは こんばんは')}$"
    f"|{any_of('よ ね かな ですか ますか')}$"
)
# 「この子が、猫」, 「うちの、猫」
_LEADS_TO_A_NOUN = re.compile("(?<![いるたな])の$|[はがもとやを]$|それから$|あと$")


def is_called(text: str, name: str) -> bool:
    """Return whether it addresses the cat, at the start or the end. 「隣の猫」 does not."""
    spelling = spell(text)
    return is_only_a_call(text, name) or any(
        _opens(spelling, *found.span()) or _closes(spelling, *found.span())
        for found in re.finditer(f"{_names(name)}{_HONORIFIC}?", spelling.letters)
    )


def without_call(text: str, name: str) -> str:
    """Return what is said after 「ねえ、ねこ、」, or before 「、ねこ」."""
    spelling = spell(text)
    letters = spelling.letters
    for found in re.finditer(f"{_names(name)}{_HONORIFIC}?", letters):
        start, end = found.span()
        if _opens(spelling, start, end):
            end += letters[end] in "よや" and bool(spelling.pauses[end + 1])
            return spelling.written(end, len(letters))
        if _closes(spelling, start, end):
            return spelling.written(0, start)
    return text


def is_only_a_call(text: str, name: str) -> bool:
    """Return whether it is no more than 「ねえ、ねこちゃん」, with the request still to come."""
    letters = spell(text[: _LONGEST_CALL + 1]).letters
    call = f"(?:{_HAIL}*{_names(name)}{_TITLE}?)+"
    return len(text) <= _LONGEST_CALL and bool(re.fullmatch(call, letters))


def stops_the_bell(text: str, name: str) -> bool:
    """Return whether it says only 「止めて」 or 「わかった」. 「テレビ止めて」 is about the TV."""
    return _says_only(f"{_STOP}|{_ACKNOWLEDGE}", text, name)


def stops_an_alarm(text: str, name: str) -> bool:
    """Return whether it says 「止めて」. A television or a sleeper may say 「はい」."""
    return stops_the_bell(text, name) and bool(re.search(_STOP, spell(text).letters))


def stops_the_cat(text: str, name: str) -> bool:
    """Return whether it says only 「ストップ」 or 「やめて」, to a cat that is speaking."""
    return _says_only(f"(?:ちょっと)?(?:{_STOP_TALKING}|{_STOP_BY_SOUND})", text, name)


def repeats(text: str, saying: str, name: str) -> bool:
    """Return whether it may be no more than a piece of what the cat is saying."""

    def letters(words: str) -> str:
        spelt = re.sub(_names(name), "ねこ", spell(words).letters)
        return re.sub(
            "[止留泊辞とや]め", "とめ", re.sub(f"stop|{_STOP_BY_SOUND}", "すとっぷ", spelt)
        )

    heard, said = letters(text[:_LONGEST_STOP]), letters(saying[:_LONGEST_SAYING])
    same = SequenceMatcher(None, heard, said, autojunk=False).get_matching_blocks()
    return sum(each.size for each in same if each.size > 1) >= _OWN_WORDS * len(heard) > 0


def _says_only(stop_word: str, text: str, name: str) -> bool:
    if len(text) > _LONGEST_STOP:
        return False
    rest = re.sub(f"{_HAIL}?{_names(name)}{_TITLE}?", "", spell(text).letters)
    words = re.findall(f"({stop_word})|{_AROUND_STOP}|(.)", rest)
    return any(stop for stop, _ in words) and not any(other for _, other in words)


def answers_yes_or_no(text: str) -> bool:
    """Return whether words that would stop the bell may be the answer to a question too."""
    return bool(re.match(any_of("はい うん オーケー オッケー ok"), spell(text).letters))


def _names(name: str) -> str:
    spelt = {spell(each).letters for each in (DEFAULT_NAME, "猫", "neko", *name.splitlines())} - {
        ""
    }
    return f"(?:{'|'.join(map(re.escape, sorted(spelt, key=len, reverse=True)))})"


def _opens(spelling: Spelling, start: int, end: int) -> bool:
    """Return whether a sentence begins with the name, and goes on to say something to it."""
    letters, pauses = spelling.letters, spelling.pauses
    sentence = max(at for at in range(start + 1) if at == 0 or pauses[at] >= Pause.STOP)
    lead, rest = letters[sentence:start], letters[end:]
    apart = f"|{_GREETING}" if pauses[end] else ""
    if len(lead) > _LONGEST_CALL or not re.fullmatch(f"(?:{_HAIL}|{_FILLER}{apart})*", lead):
        return False
    if not rest or _is_split(spelling, start, end):
        return False
    if rest[0] in "よや" and pauses[end + 1]:  # 「ねこよ、」
        return True
    hailed = re.search(_HAIL, lead) or (pauses[end] and spelling.written(start, end) == "ねこ")
    if _OF_CATS.match(rest) and not (hailed and re.search("て$|教えて|おしえて", rest)):
        return False
    if pauses[end]:
        return True
    if letters[end].isascii() and letters[end - 1].isascii():
        return False
    # A word in katakana is no particle: 「猫テレビ消して」.
    foreign = _script(spelling.written(end, end + 1)) == "KATAKANA" and not _runs_on(spelling, end)
    mention = _MENTIONED.match(rest)
    return not mention or bool(_NOT_A_PARTICLE.match(rest)) or (foreign and mention.end() == 1)


def _closes(spelling: Spelling, start: int, end: int) -> bool:
    """Return whether the name is added to a sentence that was whole without it."""
    letters, pauses = spelling.letters, spelling.pauses
    before = letters[:start]
    last = end == len(letters) or (pauses[end] and _PLEASE.fullmatch(letters, end))
    if not last or _is_split(spelling, start, end) or _BEFORE_CATS.search(before):
        return False
    if pauses[start] >= Pause.COMMA:
        return pauses[start] >= Pause.STOP or not _LEADS_TO_A_NOUN.search(before)
    return bool(_CLOSED.search(before))


def _is_split(spelling: Spelling, start: int, end: int) -> bool:
    """Return whether the name's first letter is a word of its own: 「ね、これ」, 「ねーこっち」."""
    if end - start < 2:
        return False
    drawn_out = spelling.written(start, start + 1).endswith(("ー", "〜"))
    return bool(spelling.pauses[start + 1] or (drawn_out and not spelling.pauses[end]))


def _runs_on(spelling: Spelling, at: int) -> bool:
    """Return whether the letters either side of a place are of one script, with no pause."""
    if at in (0, len(spelling.letters)) or spelling.pauses[at]:
        return False
    return _script(spelling.written(at - 1, at)) == _script(spelling.written(at, at + 1))


def _script(letter: str) -> str:
    return unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "").partition(" ")[0]
