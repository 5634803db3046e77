"""Finds the word that says which timer: 「パスタのタイマー」, 「卵の止めて」, 「寝室で」."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from ..names.timer_names import best_named
from ..text.folding import Pause, Spelling
from ..text.patterns import any_of
from ..time import SaidTime
from .readers import Sentence
from .words import Part

TIMER_WORD = re.compile(any_of("タイマー キッチンタイマー カウントダウン"))
_LONGEST = 14  # letters
_MAX_STARTS = 6

# With only a length, these can be nothing but a timer.
_DISHES = any_of(
    "カップ麺 カップめん カップラーメン カップヌードル カップ焼きそば カップそば カップうどん"
    " インスタントラーメン 袋麺 ラーメン 焼きそば やきそば パスタ スパゲッティ スパゲティ マカロニ"
    " ペンネ うどん そば 蕎麦 お蕎麦 おそば そうめん 素麺 ひやむぎ 春雨 麺 どん兵衛 ゆで卵 茹で卵"
    " ゆでたまご ゆで玉子 茹で玉子 茹でたまご 卵 玉子 たまご 半熟卵 半熟たまご 温泉卵 温泉たまご"
    " 味玉 目玉焼き 茶碗蒸し 紅茶 こうちゃ お茶 おちゃ 緑茶 麦茶 ハーブティー 蒸らし 枝豆 えだまめ"
    " ブロッコリー ほうれん草 とうもろこし じゃがいも さつまいも かぼちゃ にんじん たまねぎ 玉ねぎ"
    " 大根 野菜 焼き芋 やきいも 餅 お餅 おもち 餃子 ぎょうざ シュウマイ 肉まん ハンバーグ ステーキ"
    " 唐揚げ からあげ 焼き魚 魚 お魚 さかな 肉 お肉 おにく 鶏肉 煮物 にもの 煮込み 肉じゃが おでん"
    " カレー シチュー スープ 味噌汁 みそ汁 おかゆ グラタン ピザ パン トースト クッキー ケーキ"
    " ホットケーキ プリン レトルト 発酵 湯煎 圧力鍋 歯磨き 歯みがき はみがき ハミガキ パック"
)
_DOINGS = any_of(
    "ご飯 ごはん お米 鍋 お鍋 おなべ お湯 おゆ コーヒー 料理 洗濯 せんたく 洗濯物 風呂 お風呂"
    " おふろ 半身浴 掃除 片付け お片付け おかたづけ 宿題 しゅくだい 勉強 べんきょう 読書 休憩"
    " きゅうけい 昼寝 お昼寝 ひるね おひるね 仮眠 ゲーム 筋トレ ストレッチ 運動 ヨガ 瞑想 ピアノ"
)
_COOKERS = re.compile(any_of("オーブン レンジ 電子レンジ トースター グリル コンロ フライパン"))
_DISH, _KNOWN = re.compile(_DISHES), re.compile(f"{_DISHES}|{_DOINGS}")
# These pick a timer in some other way, are a device's own timer, or call somebody else.
_NO_NAME = re.compile(
    any_of(
        "切 入 オフ オン off on 前 次 先 後 他 別 例 上 下 隣 私 僕 俺 何 誰 今 新 方 時間"
        " きり いり まえ つぎ ほか べつ わたし あたし ぼく おれ うち わし なん だれ いま ママ パパ"
        " 長め 短め シリ siri こ そ あ ど 音 君 あなた 用 追加 延長 普通 ふつう 自動 予約 残り"
    )
    + "|.*"
    + any_of(
        "スリープ おやすみ お休み おはよう アラーム 目覚まし スヌーズ 最初 最後 さいしょ さいご"
        " さっき 先ほど いつも 全部 ぜんぶ 全て すべて 両方 以外 一番 番目 個目 つ目 この その あの"
        " どの こっち そっち あっち どっち アレクサ alexa グーグル google スマホ 携帯 iphone セルフ"
        " 消灯 点灯 電源 運転 停止 リマインダー ストップウォッチ"
    )
    + ".*|.*(?:[切入方前中]|切り|入り|おふ|おん)"
)
# In a shape, K is a letter that is not hiragana, T one of タイマー and # one of a length.
_NOUN = re.compile("[おご]?(?:K+(?:[きしみりげけぎびちえめね]|らし|かし)?の?){1,4}(?<!の)")
_ANY_WORD = re.compile("[Kぁ-ん]{2,10}")
_SENTENCE = re.compile(
    "を|K[はがとやもにでへ]|[とて]K|って|して|から|けど|てる|ない|なく|ちゃう|K.*[たるいてなだ]$"
)
_MARKED = any_of(
    "用 用の 用に 用で のための のために っていう という って名前の って名前で という名前の"
    " という名前で っていう名前の っていう名前で の名前で"
)
_LINK = re.compile(f"(?P<marked>{_MARKED})|(?P<one>の{any_of('方 ほう やつ 分 ん')}?の?)|[でを]|")
_NAMED = re.compile(any_of("名前は なまえは"))
_LEADS = (Part.FILLER, Part.CORRECTION, Part.ALSO, Part.THEN)
_OF_DEVICES = (Part.NOUN, Part.MODE, Part.JOB, Part.ATTRIBUTE)


@dataclass(frozen=True, slots=True)
class TimerLabel:
    """A name or a room, and the sentence with a plain タイマー in its place."""

    name: str
    room: str
    rest: str
    tail: str  # the letters after it
    linked: bool  # by の or 用
    running: bool  # a timer has this name
    known: bool  # it is something that people time
    dish: bool
    thing: bool  # a device, or its work, could be called that: お風呂, 洗濯


def timer_labels(sentence: Sentence, times: list[SaidTime]) -> Iterator[TimerLabel]:
    """Yield each word that could be one, likeliest first."""
    text, shape = sentence.text, _shape(sentence.text, times)
    for start, cut in _starts(sentence, shape):
        ends = []
        for end in range(start + 1, min(start + _LONGEST, len(shape)) + 1):
            if shape[end - 1] in "T#" or (end - 1 > start and text.pauses[end - 1] > Pause.SPACE):
                break
            ends.append(end)
        found = [
            label
            for end in ends
            if not any(each.start <= start and end <= each.end for each in times)
            and (label := _label(sentence, shape, cut, start, end))
        ]
        # パスタ before パスタ用, and 卵焼き before 卵.
        yield from sorted(found, key=lambda each: len(each.tail))


def _shape(text: Spelling, times: list[SaidTime]) -> str:
    written = (unicodedata.normalize("NFKC", text.source[start])[0] for start, _ in text.spans)
    shape = [
        letter if "ぁ" <= each <= "ゖ" else "K" if each.isalpha() else "?"
        for letter, each in zip(text.letters, written, strict=True)
    ]
    marks = [(*each.span(), "T") for each in TIMER_WORD.finditer(text.letters)]
    for start, end, mark in (*marks, *((e.start, e.end, "#") for e in times if e.is_length)):
        shape[start:end] = mark * (end - start)
    return "".join(shape)


def _starts(sentence: Sentence, shape: str) -> list[tuple[int, int]]:
    """Return where a name may start, each with where the words that bring it in do."""
    text = sentence.text
    # The cat's name タマ is not the start of タマゴ.
    inside = {at for each in _KNOWN.finditer(text.letters) for at in range(*each.span())[1:]}
    after = re.finditer("[T#]+[のでを]?|て(?=K)|て$", shape)
    starts = {0, *(each.end() for each in after)}
    starts |= {at for at, pause in enumerate(text.pauses) if pause >= Pause.COMMA}
    passed: set[int] = set()
    for at in range(len(shape)):
        for token in sentence.lexicon.at(text, at) if at in starts else ():
            if token.word.part in _LEADS and token.end not in inside and token.end < len(shape):
                apart = token.pause or _KNOWN.match(text.letters, token.end)
                kanji = [each > "ゖ" for each in text.letters[token.end - 1 : token.end + 1]]
                same = (shape[token.end - 1] == "K") == (shape[token.end] == "K")
                if apart or not same or len(set(kanji)) > 1 or token.end - at > 1:
                    starts.add(token.end)
                    passed.add(at)
    plain = [(at, at) for at in sorted(starts - inside, key=lambda at: (at in passed, at))]
    named = [(each.end(), each.start()) for each in _NAMED.finditer(text.letters)]
    every = [(at, cut) for at, cut in (*named, *plain) if shape[at : at + 1] not in "T#"]
    return every[:_MAX_STARTS]


def _label(sentence: Sentence, shape: str, cut: int, start: int, end: int) -> TimerLabel | None:
    text, names = sentence.text, sentence.scope.names
    name, letters = text.written(start, end), text.letters[start:end]
    link = _LINK.match(text.letters, end)
    assert link
    stop, says_timer = link.end(), "T" in shape
    if "T" in shape[end:stop] or "#" in shape[end:stop]:
        stop = end
    marked, linked = bool(link["marked"]) or cut < start, bool(link["marked"] or link["one"])
    known, room = bool(_KNOWN.fullmatch(letters)), ""
    running = bool(best_named(name, sentence.scope.situation.timers.names))
    follows = shape[stop : stop + 1] in ("T", "#") and (linked or text.pauses[stop] < Pause.COMMA)
    answers = sentence.scope.situation.asked == "ask.which_timer"
    if not (known or running):
        if not (follows or (marked and says_timer) or answers):
            return None
        place, _, head = name.rpartition("の")
        if names.is_room(name):
            name, room = "", name
        elif place and names.is_room(place) and _KNOWN.fullmatch(letters[-len(head) :]):
            name, room = head, place
        elif not _is_a_name(sentence, shape, start, end, linked=linked or marked):
            return None
    before, after = text.source[: text.spans[cut][0]], text.source[text.spans[stop - 1][1] :]
    rest = f"{before}{'' if says_timer else 'タイマー'}{after}"
    dish = bool(_DISH.fullmatch(letters)) and not names.is_device(name)
    name = unicodedata.normalize("NFKC", name)
    thing = not dish and (known or _has_a_thing(sentence, start, end))
    return TimerLabel(name, room, rest, text.letters[stop:], linked, running, known, dish, thing)


def _is_a_name(sentence: Sentence, shape: str, start: int, end: int, *, linked: bool) -> bool:
    text, form = sentence.text, shape[start:end]
    letters = text.letters[start:end]
    word = linked and _ANY_WORD.fullmatch(form) and not _SENTENCE.search(form)
    if not (word or _NOUN.fullmatch(form)) or _NO_NAME.fullmatch(letters):
        return False
    if letters.endswith(("の", "用")) or sentence.scope.names.is_device(text.written(start, end)):
        return False
    return bool(_COOKERS.fullmatch(letters)) or not _has_a_thing(sentence, start, end)


def _has_a_thing(sentence: Sentence, start: int, end: int) -> bool:
    text = sentence.text
    return any(
        token.word.part in _OF_DEVICES
        and token.end <= end
        and (at == start or token.end == end)
        and token.end - at >= min(end - start, 2 if text.letters[at] > "ゖ" else 3)
        for at in range(start, end)
        for token in sentence.lexicon.at(text, at)
    )
