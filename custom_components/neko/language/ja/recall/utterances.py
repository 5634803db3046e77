"""What an utterance does: it tells, asks, or corrects."""

import re
import unicodedata

from .words import Keyword, content_words, tidy

MAX_TOPIC_LENGTH = 60

_CLAUSES = re.compile(r".+?(?:[。!?\n]+|\.\s|けど、?|$)")
_TAIL = r"[\s。.!ー〜~]*$"
_ASKS = re.compile(
    r"\?"
    # A recogniser may leave the question mark out.
    rf"|(?:っけ[かな]?|かな[あぁ]?|かしら|[すたるのい]か|は|知りたい|わかる|(?:覚え|おぼえ|知っ)てい?る"
    rf"|思い出せ(?:る|ない)|(?:教え|おしえ|言っ|当て|答え|思い出し)て"
    rf"(?:みて|ごらん|くれ|もらえ|る|ない|ください|ちょうだい|ほしい|よ|ね)*){_TAIL}"
    rf"|(?:何[^\sもかで、。]{{0,4}}|なに|いつ|どこ|誰|だれ|どれ|どっち|いくつ|いくら|どう)"
    rf"(?:だ|なの|だった|です|でしょう?|だろう?)?{_TAIL}"
    rf"|(?:何|なに|なんて|(?<![こそあ])いつ|どこ|誰|どう)(?![もか])[^、。]{{1,10}}の{_TAIL}"
    r"|^\s*(?i:what|when|where|who|which|how|do you|did i)\b"
)
# A short word that only ends as a question does: 「娘はほのか」, but not 「娘はいるか」.
_NAME = re.compile(
    r"(?<=[^の、\s])(?:は、?|、|なくて)"
    r"(?!ん|[いあすなくみね]る|ない|いい|[しきみねい]た|どこ|いつ|だれ|なに|[こそあど]れ|うち)"
    rf"(?:[ぁ-ゖ]{{1,2}}[かは]|[ぁ-ゖ]?かな){_TAIL}"
)
_RECALLS = re.compile(
    r"っけ|(?:覚え|おぼえ)て(?:い?る|い?ます|い?ない)|思い出[しせ]|(?i:remember\b.*\?)"
)
_MENTIONS_TALK = re.compile(
    r"(?<!名)前に|この前|以前|この間|こないだ|くれた|聞いた|言って?た|話して?た"
)
_OTHER = "(?!そう|だめ|大丈夫|平気|無理).{1,12}"  # a word in the place of the wrong one
_OPENS_CORRECTION = re.compile(
    r"^(?:(?:あっ?|いや|ごめん|ううん)[、。\s]*)*"
    r"(?:(?:さっき|今|いま)の[はわ]?[、\s]*)?"
    r"(?:(?:違う|ちがう|違った)(?:[よっ、。!\s]|$)|(?:間違|まちが)[えっ]|訂正|そうじゃな|正しくは)"
    r"|^[^はが]{1,12}(?:じゃ|では)なくて?"
    # 「ごめん、ひなのだった」, 「ひなのの間違い」
    rf"|^(?=(?:あっ?|いや|ごめん|ううん)[、。\s]{_OTHER}(?:だった|でした)[よわ]?{_TAIL})"
    rf"|^(?=(?:いや|ううん)[、。\s]{_OTHER}だよ{_TAIL}|.{{1,16}}の間違い(?:だ|で|{_TAIL}))"
)
_ONLY_DENIES = re.compile(r"(?:違う|ちがう|そうじゃな|てば|[いよっ、。!\sたてるー])*")
_REVISES = re.compile(
    r"(?:じゃ|では)なく|変わった|変えた|変更|訂正|に直して|間違|勘違い|正しくは|本当は|やっぱり"
)
_PLEASANTRY = re.compile(
    r"(?:ありがと|有難|サンキュ|どうも|おはよ|おやすみ|こんにち[はわ]|こんばん[はわ]|ただいま|[行い]ってきま"
    r"|よろしく|お願い|頼[むん]|なるほど|了解|[分わ]かった|オッケ|ok|そ[うっ]|うん|はい|いいえ|へ[えぇ]|ふ[ーぅ]ん|ごめん"
    r"|thank(?:s| you)|yes|no|hello|ございま|なさい|しま|した|です|[うすだねよかなーっ\W]){0,12}",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"(?:(?:教え|おしえ|伝え)(?:る|ます|て(?:おく|あげる)|とく)|言(?:う|います|っ(?:てお|と)く)|話す"
    r"|(?:覚え|おぼえ|聞い|メモし)(?:て|といて|ておいて)(?:ほしい|くれ|ください)?|だけど|ですが|はね)"
    rf"(?:から|[ねよぞわ、])*{_TAIL}|(?i:\b(?:tell|give) you\b)"
)
_COPULA = re.compile(rf"(?:なん|なの)?(?:だ|です|や)?[よねぞ]*{_TAIL}")
_VERB_END = re.compile("[一-鿿][ぁ-ゖ]+$|(?:[っし]た|ない|ます|る)$")
# Not the は of 娘のはな or ごはん.
_TOPIC = re.compile(r"([^、。,!?]+?)(?<![^も]の)は(?!ん)")
_POINTS_BACK = re.compile("(?:これ|それ|今の|いまの|さっきの)[がは、]")
# Not a year, a price or a measure, which other facts share.
_CODE = re.compile(
    r"(?<![a-z0-9])(?=[a-z]*[0-9])[a-z0-9]{3,}(?![a-z0-9年円万人個回歳度分秒時%ァ-ヺ])",
    re.IGNORECASE,
)
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")


def asks(text: str) -> bool:
    """Whether any of it is a question."""
    return any(map(_is_question, _clauses(text)))


def tells(text: str) -> bool:
    """Whether it holds a statement, as 「娘はひなたっていうんだけど、どう思う？」 does."""
    clauses = _clauses(text)
    told = [clause for clause in clauses if not _is_question(clause)]
    return len(told) == len(clauses) or len(content_words("。".join(told))) > 1


def is_pleasantry(text: str) -> bool:
    """Whether it only greets, thanks or agrees."""
    return bool(_PLEASANTRY.fullmatch(_plain(text)))


def recalls(text: str) -> bool:
    """Whether it asks Neko to remember: 「〜だっけ」, 「覚えてる？」."""
    return bool(_RECALLS.search(_plain(text)))


def mentions_talk(text: str) -> bool:
    """Whether it is about an earlier conversation: 「前に勧めてくれた映画」."""
    return bool(_MENTIONS_TALK.search(text))


def corrects_last(text: str) -> bool:
    """Whether it corrects what was just said: 「違う、ひなのだよ」."""
    match = _OPENS_CORRECTION.search(_plain(text))
    # 「違う、そうじゃないよ」 puts nothing in its place.
    return bool(match and not _ONLY_DENIES.fullmatch(match.string, match.end()))


def revises(text: str) -> bool:
    """Whether it says that something is no longer so."""
    return corrects_last(text) or bool(_REVISES.search(text))


def topic(text: str) -> frozenset[Keyword]:
    """Return the words before the first は: 娘 and 名前 in 「娘の名前はひなた」."""
    match = _TOPIC.search(_plain(text)[:MAX_TOPIC_LENGTH])
    return frozenset(content_words(match[1]) if match else ())


def comment(text: str) -> str:
    """Return what is said of the topic, or all of a text that has none."""
    match = _TOPIC.search((text := _plain(text))[:MAX_TOPIC_LENGTH])
    return text[match.end() :] if match else text


def announces(text: str) -> bool:
    """Whether the point is still to come: 「金庫の番号を教えるね」."""
    return bool(_ANNOUNCES.search(_plain(text)))


def is_bare(text: str) -> bool:
    """Whether it is a value with nothing to say what of: 「4827だよ」, 「本棚の裏」."""
    value = _COPULA.sub("", _plain(text)[:MAX_TOPIC_LENGTH], count=1)
    return not (topic(text) or _VERB_END.search(value) or re.search("[がを]", value))


def points_back(text: str) -> bool:
    """Whether it says what the last utterance was: 「これが金庫の番号」."""
    return bool(_POINTS_BACK.match(text))


def codes(text: str) -> set[str]:
    """Return what may be a PIN or a password. 四八二七, 4,827 and 4-8-2-7 are all 4827."""
    text = re.sub(r"(?<=\d)[-,、・ ](?=\d)", "", tidy(text).translate(_KANJI_DIGITS))
    return {code.lower() for code in _CODE.findall(text)}


def _is_question(clause: str) -> bool:
    return bool(_ASKS.search(clause)) and not _NAME.search(clause)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


def _clauses(text: str) -> list[str]:
    return _CLAUSES.findall(_plain(text))
