"""The reader, and the sentences that name no list: 「納豆買った」, 「あとバターも」."""

import re

from ...text.folding import Pause, Spelling, spell
from ...text.goods import is_goods, item_key
from ...text.patterns import any_of
from ...time import find_times
from ..dialogue import Dialogue, Understanding
from ..meanings import EditList, Read, Simple
from ..readers import Sentence
from ..small_words import Core, core_of, hesitates, retracts
from ..words import Part
from .choosing import ASK_OFFER, ASK_WHAT, ASK_WHICH, ListTalk, holding, last_talk, settle
from .items import bare, items_of, task_of
from .named import EVERYTHING, items_for, read_named, which_lists
from .naming import find_naming, list_words, lists_of
from .predicates import Wish, endings

_CUE = re.compile(
    "買|購入|切[れら]|き[れら]|な[いくし]|無|足り|少し|あらへん|追加|ついか|めも|消|けし|削除|外し|ちぇっく"
    "|完了|済|いら|要ら|かっ[とて]|こう[とて]|のうな|た[よわねぞで]*$|終わ|も$"
)
_ERRAND = re.compile(
    "^(?:(?:帰りに?|今度|こんど|次|あとで|後で|今日|明日|(?:スーパー|コンビニ|薬局)で)[、\\s]*(?!の))+"
)
_WHAT_TO_BUY = re.compile(
    f"(?:今日は?|あと)?(?:何|なに)を?"
    f"(?:{any_of('買う 買うん 買うの 買うんだ 買うんだった 買うんやった')}っけ"
    f"|買えば(?:いい|ええ)(?:んだっけ|の|かな)?)"
)
_ALSO = re.compile("(?P<items>.+も)[ねなー]*")
_ALREADY = re.compile("^(?:もう|さっき|今日)[、\\s]*(?!の)")
# Nobody buys these, whatever stands before a も.
_NO_ITEM = re.compile(
    "私|わたし|僕|ぼく|俺|君|きみ|あなた|お前|さん|ちゃん|ママ|パパ|どう|いつ|ニュース"
)
_PAST = re.compile(
    "(?P<stem>.+?)(?:し|っ|い|ん)?(?:[ただ]|ました|てきた|といた|ておいた)(?:よ|わ|ぞ|ね|で)?"
)


def read_lists_first(sentence: Sentence) -> Understanding | None:
    """Read what the clause grammar would take for 「リスト読んで」, or for every light."""
    letters = sentence.text.letters
    answers = sentence.scope.situation.asked.startswith((ASK_WHICH, ASK_OFFER))
    talk = last_talk(sentence.scope)
    sweeps = talk and talk.op == "read" and EVERYTHING.search(letters)
    # 「アラームのリスト」 is another reader's.
    naming = find_naming(sentence.scope.names, sentence.text) if "りすと" in letters else None
    found = read_lists(sentence) if (naming and naming.lists) or answers or sweeps else None
    return None if found and isinstance(found.requests[0], Read) else found


def read_lists(sentence: Sentence) -> Understanding | None:
    """Return what a sentence asks of a list."""
    scope, talk = sentence.scope, last_talk(sentence.scope)
    named = find_naming(scope.names, sentence.text)
    if not (named or talk or _CUE.search(sentence.text.letters)):
        return None
    core = core_of(sentence.lexicon, sentence.text, list_words())
    if named and (naming := find_naming(scope.names, core.text)):
        found = which_lists(sentence, core.text) or read_named(sentence, core.text, naming)
        if found or naming.plain:
            return found
    return (talk and _follow_up(sentence, core, talk)) or _unnamed(sentence, core)


def tick_off(sentence: Sentence, text: Spelling) -> EditList | None:
    """Return the edit for 「年賀状出した」, if a list has 年賀状を出す."""
    if text.pauses[-1] is Pause.QUESTION or not (past := _PAST.fullmatch(text.letters)):
        return None
    done = _stem(_ALREADY.sub("", past["stem"]))
    for device in lists_of(sentence.scope.names, "chores"):
        for item in sentence.scope.situation.items(device.entity_id):
            if len(done) > 1 and done == _stem(re.sub("する$|[うくぐすつぶむるし]$", "", item)):
                return EditList(device, "remove", (item,))
    return None


def _stem(words: str) -> str:
    return re.sub("[をにへは]|もう", "", spell(words).letters)


def _unnamed(sentence: Sentence, core: Core) -> Understanding | None:
    scope, text = sentence.scope, core.text
    lists, shopping = lists_of(scope.names), lists_of(scope.names, "shopping")
    if shopping and _WHAT_TO_BUY.fullmatch(text.letters):
        return settle(scope, ListTalk(shopping, "read"))
    for wish, at in endings(text) if lists else ():
        words, verb = text.written(0, at), text.letters[at:]
        if wish in (Wish.REMOVE, Wish.BOUGHT, Wish.FINISHED, Wish.UNWANTED):
            items = items_for(sentence, wish, _ALREADY.sub("", words))
            # 「牛乳いらない」 may be said at breakfast, and 「牛乳取って」 too.
            meant = (wish is not Wish.UNWANTED or "買" in verb) and not verb.startswith(
                ("取っ", "抜")
            )
            among = lists_of(scope.names, "chores") if wish is Wish.FINISHED else lists
            if meant and (found := holding(scope, among, items)):
                return settle(scope, ListTalk(found, "remove", items))
        elif shopping and wish in (Wish.ADD, Wish.BUY, Wish.LACKS):
            items = items_for(sentence, wish, _ERRAND.sub("", _ALREADY.sub("", words)))
            if items and _is_for_shopping(wish, verb, words, all(map(is_goods, items))):
                return settle(scope, ListTalk(shopping, "add", items, wish is Wish.LACKS))
    if shopping and core.adds and text.letters.endswith("も"):
        items = items_of(sentence.lexicon, text.source)
        if items and all(map(is_goods, items)):
            return settle(scope, ListTalk(shopping, "add", items, offer=True))
    edit = tick_off(sentence, text)
    return settle(scope, ListTalk((edit.device,), edit.op, edit.items)) if edit else None


def _is_for_shopping(wish: Wish, verb: str, words: str, goods: bool) -> bool:
    if wish is Wish.ADD:  # 「コーヒー入れて」 wants a cup
        return goods and (verb.startswith(("追加", "ついか", "めも")) or "から" in words)
    if wish is Wish.BUY:  # 「ゲーム買って」 is a child's wish
        return goods or bool(re.search("といて|ておいて|てきて|て来て", verb))
    return goods


def _follow_up(sentence: Sentence, core: Core, talk: ListTalk) -> Understanding | None:
    scope, text, lexicon = sentence.scope, core.text, sentence.lexicon
    asked = scope.situation.asked
    if talk.op in ("add", "remove", "clear") and not asked and retracts(lexicon, sentence.text):
        return Understanding((Simple.UNDO,), Dialogue())
    if asked.startswith(ASK_WHAT) and retracts(lexicon, sentence.text, "no"):
        return Understanding((Simple.NO,), Dialogue())
    if asked.startswith(ASK_WHAT) and hesitates(lexicon, sentence.text):
        return settle(scope, talk)
    for wish, at in endings(text):
        words = text.written(0, at)
        if asked == ASK_OFFER and wish in (Wish.ADD, Wish.BUY) and not bare(words):
            return Understanding((Simple.YES,), Dialogue(subject=talk))
        takes_back = words in ("それ", "それを", "それは") or (core.corrects and not words)
        if takes_back and wish in (Wish.REMOVE, Wish.UNWANTED) and talk.op == "add" and not asked:
            return Understanding((Simple.UNDO,), Dialogue())
        if found := _with_verb(sentence, core, talk, wish, words):
            return settle(scope, found)
    if text.pauses[-1] is Pause.QUESTION or text.letters.endswith("は"):  # 「卵は？」
        items = items_of(lexicon, text.source.rstrip("?？"))
        asks = talk.op in ("has", "read") and items and all(map(is_goods, items))
        return settle(scope, ListTalk(talk.lists, "has", items)) if asks else None
    also = _ALSO.fullmatch(text.source.rstrip("。!！"))
    items = items_of(lexicon, also["items"] if also else text.source)
    if asked.startswith(ASK_WHAT) and (items := items or task_of(lexicon, text.source)):
        return settle(scope, ListTalk(talk.lists, talk.op, items))
    goods = all(map(is_goods, items))
    if items and goods and talk.op == "add" and (core.corrects or "なくて" in text.letters):
        return _instead(sentence, core, talk, items)
    if not (
        items and (also or core.adds) and (goods or (also and _are_things(sentence, core, items)))
    ):
        return None
    op = talk.op if talk.op in ("remove", "has") else "add"
    offered = talk.items if asked == ASK_OFFER else ()
    return settle(scope, ListTalk(talk.lists, op, (*offered, *items), bool(offered)))


def _with_verb(
    sentence: Sentence, core: Core, talk: ListTalk, wish: Wish, words: str
) -> ListTalk | None:
    """Read a verb as being for the list that was just spoken of."""
    letters = spell(bare(words)).letters
    if wish is Wish.SEND and re.fullmatch("(?:それを?)?(?:すまほ|携帯)[にへ]|それ|", letters):
        return ListTalk(talk.lists, "send")
    if wish is Wish.COUNT and not letters:
        return ListTalk(talk.lists, "count")
    if wish in (Wish.BOUGHT, Wish.EMPTY, Wish.REMOVE) and EVERYTHING.fullmatch(letters):
        return ListTalk(talk.lists, "clear", offer=True)
    items = items_for(sentence, wish, words)
    if wish in (Wish.REMOVE, Wish.UNWANTED):
        there = holding(sentence.scope, talk.lists, items)
        return ListTalk(talk.lists, "remove", items) if there else None
    more = core.adds or words.endswith("も")
    if not items or not (
        all(map(is_goods, items)) or (more and _are_things(sentence, core, items))
    ):
        return None
    if wish is Wish.HAS:
        return ListTalk(talk.lists, "has", items)
    op = "remove" if wish is Wish.PLEASE and talk.op == "remove" else "add"
    return ListTalk(talk.lists, op, items) if more and wish in (Wish.ADD, Wish.PLEASE) else None


def _instead(
    sentence: Sentence, core: Core, talk: ListTalk, items: tuple[str, ...]
) -> Understanding | None:
    """Read 「牛乳じゃなくて豆乳」, or 「違う、豆乳」 after one item."""
    named = items_of(sentence.lexicon, re.split("(?:じゃ|では|や)なくて", core.text.source)[0])
    wrong = named if "なくて" in core.text.letters else talk.items
    added = set(map(item_key, talk.items))
    if len(wrong) != 1 or item_key(wrong[0]) not in added or talk.offer:
        return None
    if core.text.letters.endswith("も"):  # 「やっぱり卵も」
        return settle(sentence.scope, ListTalk(talk.lists, "add", items))
    then = settle(sentence.scope, ListTalk(talk.lists, "add", items))
    if item_key(wrong[0]) in map(item_key, talk.there):  # somebody else wants it
        return then
    return Understanding((EditList(talk.lists[0], "remove", wrong), *then.requests), then.dialogue)


def _are_things(sentence: Sentence, core: Core, items: tuple[str, ...]) -> bool:
    """Tell 「あとナンプラーも」 from 「あと天気も」, 「寝室も」 and 「私も」."""
    for text in map(spell, items):
        words = [t.word for t in sentence.lexicon.at(text, 0) if t.end == len(text.letters)]
        known = any(word.part is not Part.PLAIN for word in words)
        named = re.search("[^ぁ-ゖー]" if core.adds else "[ァ-ヶ]", text.source)
        other = known or _NO_ITEM.search(text.source) or find_times(text)
        if not is_goods(text.source) and (other or not named):
            return False
    return True
