"""Cuts an utterance into statements, and sets aside the words that ask, correct or fill."""

import re

from ....types.statements import Statement, Telling
from ..recall.utterances import asks, is_bare, is_pleasantry
from ..reflex import forgetting_words
from ..reflex.forgetting import request_to_remember
from ..reflex.speech_acts import is_request
from ..text.folding import fold, spell
from .sentences import statement
from .vocabulary import CUE_OF_ASKING

_FILLER = (
    "(?:あのね|あのさ|ねえねえ|ねえ|ねぇ|えっと|えーと|ええと|そういえば|ちなみに|実は|じつは"
    "|ところで|それから|それと|言っとく[ねよわ]"
    "|言っとくけど|言っておくけど|念のため|一応)[ねさ]?[、 ]*"
    "|(?:あっ?|あの|あんな|えー+|ちょ|あと|ねー|なあ|うん|はい|そうそう|そうだ|じゃあ|でね|これ|それ|ちょっと"
    "|ひとつ|ごめんね?|すまん|すみません"
    "|(?:ねこ|ネコ|猫)(?:ちゃん|さん)?)[、 ]+"
)
_CORRECTING = (
    "(?:(?:さっき|今|いま)の[はわ]?[、 ]*)?"
    "(?:(?:違う|ちがう|違った|違います|いや|いえ|ううん|そうじゃなくて|そうじゃない"
    "|じゃなくて)+よ?(?:[、 ]+|$)"
    "|(?:言い)?(?:間違|まちが)(?:えた|えました|えてた|ってた|った|い(?=[、 ]))[、 ]*"
    "|勘違い(?:してた|だった)[、 ]*"
    "|(?:訂正(?:する|します|して)?ね?|正しくは|本当は|ほんとは|やっぱり?)[、 ]*)"
)
OPENING = re.compile(f"(?:{_FILLER}|(?P<corrects>{_CORRECTING}))*")
# A name may end as a particle does: ひなの, あかね.
_CLOSING = re.compile(
    "(?:(?:なん|(?<=[るたいう])ん)(?:だ|です|や|よ)|(?<=[るすいん])(?:ねん|のじゃ|んじゃ|のよ)"
    "|ですの|だべ|(?<=さん)(?=ね)|(?<=[るたい])(?:んだ)?って|(?<=っきし)やねん|(?<=ます)の|(?<=った|てる|ある)で|(?<=ん)と(?=よ)"
    "|(?<=好き|嫌い)で|(?<=すき)(?:なの|だ)"
    "|(?<![ぁ-ゖ])(?:なの|だ|や|やねん|やで|じゃ)"
    "|(?:(?<![ぁ-ゖ])|(?<=好き|嫌い))で(?:して)?(?=[ねさ])|です|だ(?=[よねわぞかけ])"
    "|(?<=好き|嫌い|だめ|さん|くん|ゃん|持ち|まれ|らし|出し)(?:なの|だ|やねん|やで)"
    "|(?<=てる|いる|ある|ない|いう|った|した|さい)な?の"
    "|(?<![ぁ-ゖ])(?:な$|(?=[よね]))|(?<=[るたす])(?=[よねかけわ])"
    "|(?<=ない|いう|好き|嫌い)(?=[よねかけ]))"
    "(?:から|けど|が)?[よねわぞさ]{0,2}[ー〜]*(?:、?(?:私|わたし|僕|俺))?$"
)
# What ties a statement to 覚えといて.
_TIE = re.compile(
    "(?:(?:だ?って(?:いう)?|だ?という|な)?(?:こと|の(?=[をは]))[をは、]*|だ?って|だと"
    "|(?<![ぁ-ゖ])と|(?:な?ので|だ?から))?"
    "[、 ]*(?:(?:これ|それ)[をはも]?|ちゃんと|しっかり|よく|絶対に?|一応|[、 ])*$"
)
_TRAILS = re.compile("^(?:けろ|[ねさな])(?=[、。! ]|$)")  # of 覚えといて
_SENTENCES = re.compile(r"[^。!?\n]+?(?:[。!?\n]+|けど、|$)")
_CONTRAST = re.compile(
    "(?P<head>.*(?:(?:[^ぁ-ゖ]|[んちの])[はがにを]、?|、))?(?P<wrong>[^、はが]{1,16}?"
    "|[^、]{1,6}?)(?:じゃ|では)なく(?:て、?|、)?(?P<right>.+)"
)
_SORRY = re.compile("(?:あっ?|ごめん|すまん|すみません)[、 ]")
_WAS = re.compile("(?:だった|でした|の(?:間違|まちが)い(?:だった)?)$")
_NO_VALUE = re.compile(
    "(?:[ないしわご]い|て[るた]?|かも|けど|[ねよ]{2})$|大丈夫|平気|結構|無理|別に|べつに|やめ"
    "|だめ|そう$|本当|ほんと|冗談|うそ|嘘|[ぁ-ゖ]{7}"
)
_NO_VERB = re.compile("(?<![んい])で$|[^ぁ-ゖ]$")  # 「一枚まで」 only ends as a request does
# These also ask for an entry in a log or a list, or for a deed.
_LOOSE_VERB = re.compile("記録し|めも|忘れ|わすれ")
_HAS_A_PREDICATE = re.compile(".[はが].|[るたい]$")
_A_DEED = re.compile(
    "(?:[うくぐすつむぶ]|(?<![てい])る)の$|(?<![るた])の$|(?:私|僕|俺|わたし)のこと$"
)


def telling(text: str) -> Telling:
    """Read a text whose width is folded."""
    spelt = spell(text) if CUE_OF_ASKING.search(fold(text)) else None
    if not (spelt and (span := request_to_remember(spelt))):
        return _read(text)
    verb = spelt.letters[span.start : span.stop]
    rest = spelt.letters[: span.start] + spelt.letters[span.stop :]
    if forgetting_words.LAST.fullmatch(rest[:40]) or OPENING.fullmatch(f"{rest}、"):
        return Telling(asked=True, whole=True)
    before = text[: spelt.spans[span.start][0]]
    after = _TRAILS.sub("", text[spelt.spans[span.stop - 1][1] :]).lstrip("、。!? ")
    if _A_DEED.search(before.rstrip("、 を")) and not re.search(".[はが].", before):
        return Telling()  # 「電気消すの忘れないで」
    before = _TIE.sub("", before, count=1)
    found = _read(f"{before}。{after}", asked=True)
    said = "".join(each.text for each in found.statements)
    vague = before.endswith("を") or (_LOOSE_VERB.match(verb) and not _HAS_A_PREDICATE.search(said))
    return found if (said or found.right) and not vague else Telling()


def _read(text: str, *, asked: bool = False) -> Telling:
    told: list[str] = []
    whole, corrects = True, False
    for sentence in _SENTENCES.findall(text):
        opening = OPENING.match(body := sentence.strip().rstrip("。!、. ") + "、")
        assert opening
        corrects |= bool(opening["corrects"])
        if not (body := body[opening.end() : -1]) or is_pleasantry(body):
            continue
        plain = _CLOSING.sub("", body, count=1)
        if not plain or asks(body) or (not _NO_VERB.search(plain) and is_request(plain)):
            whole = False
            continue
        if _WAS.search(plain) and (corrects or _SORRY.match(text) or "間違" in plain):
            plain, corrects = _WAS.sub("", plain), True
        told.append(plain)
    wrong = right = ""
    if told and (contrast := _CONTRAST.fullmatch(told[0])):
        wrong, right, corrects = contrast["wrong"], _WAS.sub("", contrast["right"]), True
        told[0], right = (contrast["head"] or "") + right, "" if contrast["head"] else right
    elif corrects and len(told) == 1 and is_bare(told[0]) and not _NO_VALUE.search(told[0]):
        right = told[0]
    found = tuple(part for each in told for part in _parts(each))
    return Telling(found, asked, whole, corrects, wrong, right)


def _parts(sentence: str) -> list[Statement]:
    """「娘はひな、息子は5歳」 is two, so that one can be corrected and the other stay."""
    parts = [statement(each) for each in re.split("で?、(?=[^、]{1,12}は)", sentence)]
    return (
        parts
        if len(parts) == 1 or all(each.lasting and each.subject for each in parts)
        else [statement(sentence)]
    )
