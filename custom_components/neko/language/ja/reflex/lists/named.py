"""Sentences that name a list: 「買い物リストに卵と食パン」, 「買い物リスト全部消して」."""

import re
from dataclasses import replace

from .....types.facts import Fact, Listed
from ...text.folding import Pause, Spelling, spell
from ...text.goods import goods_at, is_goods
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Request, Say
from ..readers import Sentence
from ..small_words import core_of, part_of
from .choosing import ASK_WHICH, ListTalk, last_talk, settle
from .items import bare, items_of, task_of
from .naming import Naming, lists_of
from .predicates import Wish, endings, opening

_THINGS = any_of("もの 物 の やつ 分 項目 アイテム 中身 内容")
_ALL = any_of("全部 ぜんぶ すべて 全て みんな 丸ごと まるごと 全件 全項目 まとめて")
_ON_IT = f"(?:{any_of('ある 入ってる 入っている 載ってる 載っている 書いてある 残ってる 残りの')})"
EVERYTHING = re.compile(f"(?:{_ON_IT}?{_THINGS}[をは]?)?{_ALL}(?:の{_THINGS})?")
_TICKED = re.compile(
    f"(?:もう)?(?:{any_of('買った 買い終わった 終わった 済んだ 完了した')}"
    f"|{any_of('チェックした チェックがついた')}"
    f"|{any_of('チェック済み 完了済み 購入済み 済み 完了')}の?){_THINGS}?(?:だけ)?[をは]?{_ALL}?"
)
_WHAT = re.compile(
    f"(?:今|あと|ほかに|他に)?(?:(?:何|なに|なん)[かが]?|どんな{_THINGS}が?|{_ON_IT}?{_THINGS}[をは]?)?"
    f"(?:{any_of('ある 入ってる 入っている 載ってる 書いてある 残ってる あります')}の?か"
    f"|{_ALL}|一覧)?"
    f"{any_of('だっけ だった だったっけ ですか やったっけ かな だ')}?"
)
_PHONE = re.compile(
    f"(?:{any_of('私 わたし 僕 俺 自分')}の?)?"
    f"(?:{any_of('スマホ 携帯 けいたい ケータイ スマートフォン iPhone アイフォン 電話')}"
    "(?:の方)?)?[にへ]?"
)
_WHICH_LISTS = re.compile(
    f"(?:今|うちには?)?(?:(?:どんな|何の|なんの|どういう)りすと[がは]?(?:ある|あります|あった)|どんなりすとを持ってい?る"
    "|りすとは(?:何|なに)が(?:ある|あります)"
    f"|りすと(?:の(?:一覧|名前|種類)|一覧)[をは]?(?:全部)?(?:教えて|見せて|言って)?"
    f"|(?:全部|すべて|全て)のりすとを?(?:教えて|見せて)|りすと[はが]?(?:いくつ|何個|何種類)(?:ある|あります))"
    f"{any_of('の か かな っけ ください くれる')}{{0,2}}"
)
_NEW = re.compile(f"(?:{any_of('新しい 新しく あたらしい 新規 新規の もう一つ')})?")
_ITSELF = re.compile(any_of("ごと 自体 そのもの"))
# 「醤油切れたから」 before 「入れといて」, and 「納豆買ったから」 before 「消して」
_BECAUSE = re.compile(
    "(?P<why>.+?[たいるう])(?:だ|な|や)?(?:から|ので|んで|し)[、\\s]*(?P<rest>.*)"
)
_REASONS = {
    Wish.ADD: (Wish.LACKS,),
    Wish.BUY: (Wish.LACKS,),
    Wish.REMOVE: (Wish.BOUGHT, Wish.FINISHED, Wish.UNWANTED),
}
# 「買い物リストに追加済み」 and 「やることリストに移動」 name no item.
_OF_LISTING = re.compile("^(?:追加|登録|入れ|書[くきい]|移動)(?!歯)|入れ忘れ|書き忘れ")
_TO = ("に", "へ", "にも", "には")


def which_lists(sentence: Sentence, text: Spelling) -> Understanding | None:
    """Read 「どんなリストがある？」."""
    if not _WHICH_LISTS.fullmatch(text.letters):
        return None
    names = [each.names[0] for each in lists_of(sentence.scope.names)]
    return _only(Say(Fact("list.names", lists=Listed(names, 8)) if names else Fact("list.none")))


def read_named(sentence: Sentence, text: Spelling, naming: Naming) -> Understanding | None:
    """Read the words around a list's name, in whichever order they come."""
    before, after = text.written(0, naming.start), text.written(naming.end, len(text.letters))
    asked = "?" * (Pause.QUESTION in (text.pauses[-1], text.pauses[naming.start]))
    rest = spell("、".join(filter(None, (before, after))) + asked)
    talk = last_talk(sentence.scope)
    answers = talk and sentence.scope.situation.asked == ASK_WHICH
    if talk and answers and naming.lists and rest.letters in ("", "お願い", "です", "だよ"):
        return settle(sentence.scope, ListTalk(naming.lists, talk.op, talk.items, talk.offer))
    ways = [(wish, rest.source[: rest.spans[at][0]]) for wish, at in endings(rest)]
    if (first := opening(rest)) and not before:
        ways.append((first[0], part_of(rest, first[1], len(rest.letters)).source))
    if verbless := not ways:
        asks = asked or rest.letters.endswith("は")  # 「買い物リストに牛乳は？」
        ways = [
            (Wish.TELL, rest.source),
            (Wish.HAS if asks else Wish.PLEASE, rest.source.rstrip("?")),
        ]
    for wish, words in ways:
        if wish is Wish.MAKE and _NEW.fullmatch(spell(words).letters) and naming.particle in "を":
            return _only(Say(Fact("list.cannot_make")))
        if wish is Wish.REMOVE and _is_itself(naming, words, text):
            return _only(Say(Fact("list.cannot_delete")))
        if found := _request(sentence, naming, wish, words):
            guessed = verbless and found.op == "add"
            if guessed and ((before and after) or _OF_LISTING.search(words) or not naming.lists):
                return None
            if not naming.lists:  # 「すべきことのリスト」 only describes one
                return None if "の" in naming.written else _only(_no_such_list(naming))
            if guessed and _is_doubtful(sentence, found):
                found = replace(found, offer=True)
            return settle(sentence.scope, found)
    return None


def items_for(sentence: Sentence, wish: Wish, words: str) -> tuple[str, ...]:
    """Return the items that a verb is for, which may stand in its reason."""
    if items := items_of(sentence.lexicon, words):
        return items
    if not (because := _BECAUSE.fullmatch(words)):
        return ()
    if because["rest"]:  # 「カレー作るから人参」
        items = items_of(sentence.lexicon, because["rest"])
        return items if all(map(is_goods, items)) else ()
    why = spell(because["why"])
    at = next((at for told, at in endings(why) if told in _REASONS.get(wish, ())), 0)
    return items_of(sentence.lexicon, why.written(0, at))


def _is_itself(naming: Naming, words: str, text: Spelling) -> bool:
    """Tell 「リストごと消して」 and 「リストを削除して」 from 「リスト消して」."""
    letters, said = spell(bare(words)).letters, text.letters[naming.start : naming.end]
    deletes = not letters and naming.particle in "を" and "削除" in text.letters[naming.end :]
    return bool(_ITSELF.fullmatch(letters)) or (deletes and not re.search("中|内容|項目", said))


def _request(sentence: Sentence, naming: Naming, wish: Wish, words: str) -> ListTalk | None:
    words = core_of(sentence.lexicon, spell(words)).text.source if "、" in words else words
    letters, particle = spell(bare(words.rstrip("?"))).letters, naming.particle
    if op := _of_the_whole(wish, letters, particle):
        # 「リスト消して」 may have lost its item on the way.
        unsure = wish is Wish.REMOVE and op == "clear" and not EVERYTHING.fullmatch(letters)
        return ListTalk(naming.lists, op, offer=unsure)
    if wish in (Wish.ADD, Wish.BUY, Wish.PLEASE):
        fits = particle in _TO or (wish is not Wish.PLEASE and particle in ("", "は"))
        op = "add" if fits and wish is not Wish.BUY else ""
    elif wish in (Wish.REMOVE, Wish.BOUGHT, Wish.FINISHED, Wish.UNWANTED):
        op = "" if particle in _TO else "remove"
    elif wish is Wish.TELL and (inner := re.fullmatch("(.+)(?:か|かどうか)、?", words)):
        asked = spell(f"{inner[1]}?")  # 「納豆があるか教えて」
        at = next((at for each, at in endings(asked) if each is Wish.HAS), 0)
        op, words = "has", asked.written(0, at)
    else:
        op = "has" if wish is Wish.HAS else ""
    if not op:
        return None
    items = items_for(sentence, wish, re.sub("に$", "", words) if op == "remove" else words)
    if wish is Wish.HAS and particle not in _TO and not all(map(is_goods, items)):
        return None  # 「買い物リストの使い方は？」
    if wish in (Wish.PLEASE, Wish.HAS) and not all(_needs_no_verb(naming, each) for each in items):
        items = ()
    if not items and (wish is not Wish.PLEASE or (naming.plain and re.search("[を「]", words))):
        items = task_of(sentence.lexicon, words)
    if naming.written == "メモ" and not all(map(is_goods, items or ("",))):
        return None  # more likely something to remember
    lacks = wish in (Wish.ADD, Wish.REMOVE) and letters in ("", "項目", "あいてむ")
    return ListTalk(naming.lists, op, items) if items or lacks else None


def _needs_no_verb(naming: Naming, item: str) -> bool:
    """With no verb, 「買い物リストに書いたのに」 and 「やることに夢中」 must not pass for items."""
    return is_goods(item) or (
        naming.plain and not re.search("[ぁ-ゖ]{2}$|[たるいよね]$|[くるす]の", item)
    )


def _is_doubtful(sentence: Sentence, talk: ListTalk) -> bool:
    """Tell whether nothing in 「買い物リストに問題」 looks like a thing to buy."""
    names = sentence.scope.names
    return set(talk.lists) <= set(lists_of(names, "shopping")) and not any(
        re.search("[ァ-ヶA-Za-z0-9０-９]", text.source)
        or names.is_device(text.source)
        or any(goods_at(text.letters, at) for at in range(len(text.letters)))
        for text in map(spell, talk.items)
    )


def _of_the_whole(wish: Wish, letters: str, particle: str) -> str:
    """Return what is asked of the list itself, and of no item."""
    if wish in (Wish.REMOVE, Wish.EMPTY) and _TICKED.fullmatch(letters):
        return "purge"
    if wish in (Wish.REMOVE, Wish.EMPTY, Wish.BOUGHT) and EVERYTHING.fullmatch(letters):
        return "clear"
    if wish in (Wish.REMOVE, Wish.EMPTY) and not letters and particle in ("", "を", "は"):
        return "clear"
    if wish is Wish.SEND and _PHONE.fullmatch(letters):
        return "send"
    if wish is Wish.COUNT and re.fullmatch(f"(?:{_ON_IT}?{_THINGS}の?)?数?", letters):
        return "count"
    asks = wish in (Wish.TELL, Wish.HAS) and (letters or wish is Wish.TELL or particle not in _TO)
    return "read" if asks and _WHAT.fullmatch(letters) else ""


def _no_such_list(naming: Naming) -> Say:
    return Say(Fact("list.not_found", name=naming.written))


def _only(request: Request) -> Understanding:
    return Understanding((request,), Dialogue())
