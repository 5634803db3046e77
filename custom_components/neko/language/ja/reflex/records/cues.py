"""Takes the words that ask of the past out of a sentence, which leaves a question about now."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from .....types.history import Inquiry, Interval
from ...text.folding import Spelling
from ...text.patterns import any_of
from ...time import SaidTime, find_times, joined, only_time
from ...time.other_times import JUST_NOW, LATELY
from ...time.past import comparable_moment, past_interval

type Gap = tuple[int, int, str]  # some letters, and what is to stand in their place

ABOUT = f"{any_of('ごろ 頃 ころ くらい ぐらい ほど')}?"
HOW_MUCH = any_of(
    "どれくらい どのくらい どれぐらい どのぐらい どんくらい どんぐらい どれだけ どんだけ"
)
_WHEN = f"(?:いつ(?!も|でも|の間|のま)|(?:何|なん)(?:時(?!間)|じ(?!かん))(?:何分)?){ABOUT}"
_AGO = f"(?:何(?:時間|分|日)|なん(?:じかん|ぷん|にち)|{HOW_MUCH}){ABOUT}(?:前|まえ)"
_THAT = "(?:(?<=[たる])(?:の|ん)(?:は|って|が)?)?"  # 「開いたのはいつ」
_NO_SETTING = "(?<![風音]量)(?<!明るさ|吸引力)"  # 「風量最大」 is an order
_MOST = any_of("一番 いちばん 1番 最も")
_THEN = "(?:時|とき|の|時間|時間帯)?"
_MEASURE = "[温湿]度|[気室]温"
_NOT_WHERE = "(?!.*(?:部屋|場所|どこ|ところ))"
_RUNS = any_of(
    "つい つけ 点い 点け 付い 付け 使 つかっ 動い 動か うごい 見て 見た 観 回っ 回し 掃除"
)
_CUES = re.compile(
    "|".join(
        f"(?P<{name}>{pattern})"
        for name, pattern in {
            "since": f"{_THAT}(?:{_WHEN}|{_AGO})から",
            "since_elapsed": f"(?<=[てで])から(?:もう)?(?:何時間|何分|何日|{HOW_MUCH}){ABOUT}"
            f"(?:(?:経|たっ?)っ?(?:た|てる|ている|つ|ちました)|になる)?",
            "until": f"{_THAT}{_WHEN}まで",
            "last": f"{_THAT}(?:{_WHEN}|{_AGO})",
            "count": f"{_THAT}(?:{any_of('何回 なんかい 何べん なんべん 何遍')}|何度(?=開|閉|あい))"
            f"(?!も){ABOUT}",
            "duration": f"{_THAT}(?<!あと)(?<!後)(?<!残り)"
            f"(?:{any_of('何時間 なんじかん 何分 何分間 なんぷん 何日間')}(?![もに])"
            f"{ABOUT}|{HOW_MUCH}(?:の?(?:時間|間)|長く|(?={_RUNS})))",
            "duration_noun": f"の?{any_of('稼働 使用 運転 点灯 視聴 動作')}時間",
            "duration_told": "(?:(?<=てた)|(?<=ていた))時間",
            "last_told": "(?<=た)(?:時間|時刻)",
            "count_noun": f"の?{any_of('開閉 使用 運転')}?回数",
            "summary_noun": f"の?{any_of('開閉 使用 運転')}?{any_of('履歴 推移 変化')}",
            "lowest": f"{_NO_SETTING}{any_of('最低 最小 さいてい')}値?(?!に|限)で?"
            f"|{_MOST}(?:低かっ|下がっ)た{_NOT_WHERE}{_THEN}|{_MOST}低い(?={_MEASURE})",
            "highest": f"{_NO_SETTING}(?:{any_of('最高 最大 さいこう')}値?|{any_of('ピーク')})"
            "(?!に|限)で?"
            f"|{_MOST}(?:高かっ|上がっ)た{_NOT_WHERE}{_THEN}|{_MOST}高い(?={_MEASURE})",
            "lowest_felt": f"{_MOST}(?:寒かっ|冷え(?:込ん)?|涼しかっ)[ただ]{_NOT_WHERE}{_THEN}",
            "highest_felt": f"{_MOST}(?:暑|暖か|あったか)かった{_NOT_WHERE}{_THEN}",
            "lowest_reached": "まで(?:下がっ|冷え|さがっ)(?:た|ました)",
            "highest_reached": "まで(?:上がっ|あがっ|いっ|行っ)(?:た|ました)",
            "mean": f"{any_of('平均 へいきん')}(?:値|して|すると|で)?",
            "first": f"{_MOST}?{any_of('最初 さいしょ')}に",
            "latest": f"{_MOST}?(?:{any_of('最後 さいご')}に?|前回|直近で)",
        }.items()
    )
)
_ASKING = (
    "since",
    "since_elapsed",
    "until",
    "last",
    "last_told",
    "count",
    "duration",
    "duration_told",
)
_IN_PLACE = {"felt": "温度", "reached": "だった", "elapsed": "る"}
# Of several, the first here is meant: 「一番寒かったのは何時」.
_QUERIES = {
    **{each.value: each for each in (Inquiry.LOWEST, Inquiry.HIGHEST, Inquiry.MEAN, Inquiry.FIRST)},
    **{each.value: each for each in (Inquiry.SINCE, Inquiry.DURATION, Inquiry.COUNT, Inquiry.LAST)},
    "until": Inquiry.LAST,
    "latest": Inquiry.LAST,
    "summary": Inquiry.SUMMARY,
}
_VAGUE = re.compile(
    f"(?P<just>{any_of(JUST_NOW)})|(?P<lately>{any_of(f'{LATELY} この頃 このところ')})"
    f"|{any_of('この前 こないだ この間')}|(?:留守|外出|不在)(?:中|の間)"
    "|(?:寝|出かけ)てい?[るた]間"
    "|(?:この|ここ|過去|直近)の?(?P<span>[0-9一二三四五六七八九十半]+(?:時間|分|日|週間|[かゖ]月))間?"
)
_LINK = re.compile(
    f"(?P<than>{any_of('より よりも と比べて と比べると に比べて に比べると とくらべて')})"
    "|(?P<from>から(?:今まで)?(?:ずっと)?)の?"
    "|(?P<same>の(?:今|いま)(?:頃|ごろ)|の(?:この|同じ|今の)時間)[はの]?"
    "|(?P<wrong>の?(?:いや|じゃなくて?|ではなくて?|ちゃう|違う|間違えた))"
    "|(?P<at>に)(?![はの])"
    "|(?:まで|分|[1一]日|中|の間|のうち|の時点|いっぱい)?(?:って|[にで]?[はの]|[にで](?![すしん]))?"
)
_TODAY = (SaidTime(days=0), SaidTime(weeks=0), SaidTime(months=0), SaidTime(years=0))
_DAY_S = 86_400
_LONGEST_S = 9999 * _DAY_S  # far more than is read, and still a date
_JUST_NOW, _LATELY = timedelta(hours=1), timedelta(7)
# All that is left of 「じゃあ昨日は？」.
ONLY_LINKS = re.compile("(?:じゃあ?|では|なら|ほな)?(?:[はも]|だと|って|なら)?(?:どう.{0,5})?")
# Whatever could begin any of the above, or end a question about today.
MAY_LOOK_BACK = re.compile(
    "[0-9一二三四五六七八九十半昨先朝昼夜晩夕午曜週年最平均履推変回時間留寝]|今[日月]|この|こないだ|外出"
    "|不在|いつ|何[分日度]|なん[じかぷべに]|きのう|きょう|けさ|おとと|おとつ|ゆうべ|さっき|さきほど|さい[ごしてこ]"
    "|へいきん|ど[れのん][くぐだ]|いちばん|ぴく|あさ|よる|よなか|せん[しげ]|こん[しげ]"
)


@dataclass(frozen=True, slots=True)
class Asked:
    """What the words of the past said, and the sentence without them."""

    rest: str
    query: Inquiry | None = None
    interval: Interval | None = None
    cues: frozenset[str] = frozenset()
    is_over: bool = False  # its time can only be past, as 金曜 and 今日 need not be
    is_current: bool = False  # it is 今日 or 今月, which take in the present
    is_vague: bool = False  # 「さっき」, 「留守中」
    starts: bool = False  # 「朝から」
    is_due: bool = False  # 「7時に」, which may be when an answer is wanted
    than: Interval | None = None  # the whole of what 「昨日より」 names

    @property
    def asks(self) -> bool:
        """Whether it had a question word, such as いつ."""
        return not self.cues.isdisjoint(_ASKING)

    @property
    def has_time(self) -> bool:
        """Whether it said when."""
        return bool(self.interval or self.is_vague)


def cut(
    text: Spelling,
    now: datetime,
    *,
    is_name: Callable[[int, int], bool] = lambda _start, _end: False,
    ending: Callable[[int], int] = lambda at: at,
) -> Asked | None:
    """Return what is asked, or `None` if a time is still to come or makes no sense.

    Letters that are a device's name stay. `ending` gives where the 「だっけ」 from a place ends.
    """
    letters = text.letters
    cues = [each for each in _CUES.finditer(letters) if not is_name(*each.span())]
    vague = [each for each in _VAGUE.finditer(letters) if not is_name(*each.span())]
    gaps: list[Gap] = []
    for each in cues:
        name, end = each.lastgroup or "", each.end()
        if name in _ASKING:
            end = max(ending(end), end + letters.startswith("に", end))
        gaps.append((each.start(), end, _IN_PLACE.get(name.partition("_")[2], "")))
    taken = [*gaps, *((*each.span(), "") for each in vague)]
    times = [
        _without_all_day(each)
        for each in find_times(text)
        if not is_name(each.start, each.end)
        and all(each.end <= start or end <= each.start for start, end, _ in taken)
    ]
    links = []
    for start, end in (*((e.start, e.end) for e in times), *(e.span() for e in vague)):
        link = _LINK.match(letters, end)
        links.append(link.lastgroup or "" if link and link[0] else "bare")
        gaps.append((start, link.end() if link else end, ""))
    names = frozenset(each.lastgroup or "" for each in cues)
    kinds = {name.partition("_")[0] for name in names}
    query = next((each for name, each in _QUERIES.items() if name in kinds), None)
    asked = Asked(
        rewritten(text, gaps), query, cues=names, starts="from" in links, is_due="at" in links
    )
    if vague:
        return _vaguely(asked, vague[0], links[-1], now) if len(vague) == 1 and not times else None
    return _timed(asked, times, links, now, letters) if times else asked


def rewritten(text: Spelling, gaps: Iterable[Gap]) -> str:
    """Return a text as it was written, with other words in some places."""
    pieces, position = [], 0
    for start, end, words in sorted(gaps):
        if start < end:
            pieces += [text.source[position : text.spans[start][0]], words]
            position = max(position, text.spans[end - 1][1])
    return "".join((*pieces, text.source[position:]))


def _vaguely(asked: Asked, found: re.Match[str], link: str, now: datetime) -> Asked | None:
    if span := found["span"]:
        said = only_time(f"{span}前")
        if not said:
            return None
        days = -((said.days or 0) + 7 * (said.weeks or 0) + 30 * (said.months or 0))
        back = timedelta(seconds=min(days * _DAY_S - (said.seconds or 0), _LONGEST_S))
        return replace(asked, interval=Interval(now - back, now), is_over=True)
    asked = replace(asked, is_vague=True, is_over=True)
    if link == "than":
        then = Interval(now - _JUST_NOW, now - _JUST_NOW)
        return replace(asked, query=Inquiry.COMPARE, interval=then) if found["just"] else None
    back = _JUST_NOW if found["just"] else _LATELY
    return replace(asked, interval=Interval(now - back, now)) if found.lastgroup else asked


def _timed(
    asked: Asked, times: Sequence[SaidTime], links: Sequence[str], now: datetime, letters: str
) -> Asked | None:
    if letters[times[0].start : times[0].end] in ("1日", "一日") and not times[1:]:
        return None  # 「1日の電気代」 may be any day's
    if links[0] == "wrong" and len(times) > 1:  # 「昨日の、いや、おとといの」
        return _timed(asked, times[1:], links[1:], now, letters)
    if [*links] == ["same"]:
        moment = comparable_moment(times[0], now)
        return replace(asked, interval=moment, is_over=True) if moment else None
    if "than" in links:
        then = times[links.index("than")]
        moment = comparable_moment(then, now)
        if not moment or any(each not in (then, *_TODAY) for each in times):
            return None
        than = past_interval(then, now)
        return replace(asked, query=Inquiry.COMPARE, interval=moment, than=than, is_over=True)
    if links[0] == "from" and len(times) <= 2:
        said, interval = times[0], _from(times, now)
    elif whole := joined(times):
        said, interval = whole, past_interval(whole, now)
    else:
        return None
    if interval is None:
        return None
    counts = (said.days, said.weeks, said.months, said.years, said.seconds)
    is_over = any(each and each < 0 for each in counts) or (said.days == 0 and interval.end <= now)
    is_over |= letters.startswith(("今朝", "けさ"), times[0].start) or links[0] == "from"
    is_due = asked.is_due or (
        not is_over and links[-1] == "bare" and bool(said.has_clock or said.part)
    )
    return replace(
        asked, interval=interval, is_over=is_over, is_current=said in _TODAY, is_due=is_due
    )


def _from(times: Sequence[SaidTime], now: datetime) -> Interval | None:
    """Read 「朝から」 and 「昨日の3時から5時まで」."""
    if not (first := past_interval(times[0], now)):
        return None
    if len(times) == 1:
        return Interval(first.start, now)
    if times[1].has_clock and not times[1].has_day:
        last = past_interval(times[1], first.start + timedelta(hours=12))
    else:
        last = past_interval(times[1], now)
    return Interval(first.start, last.end) if last and last.end > first.start else None


def _without_all_day(said: SaidTime) -> SaidTime:
    """The 1日 of 「昨日1日で」 is no date."""
    return replace(said, dates=()) if said.days is not None and said.dates == (1,) else said
