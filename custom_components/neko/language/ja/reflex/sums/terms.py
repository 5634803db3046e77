"""Reads arithmetic: 「128かける7」, 「10を3で割った余り」, 「1980円の3割引き」."""

from fractions import Fraction
from functools import reduce

from ....arithmetic import Operator as Op
from ....arithmetic import SumTerm, is_money
from ..covering import WordCut
from .cutting import Cuts

TAX_PERCENT, REDUCED_TAX_PERCENT = "10", "8"

_OPENING = ("filler", "asks", "tells", "particle を", "particle で")
_CLOSING = ("filler", "asks", "tells", "small", "do", "what", "particle", "counter", "each")
_SHARES = (Op.PERCENT, Op.TENTHS)
_NO_SUM = (*_SHARES, Op.YEN, Op.NEGATIVE, Op.FRACTION, Op.ROUGHLY)
_INFIX = (Op.PLUS, Op.MINUS, Op.TIMES, Op.OVER)
_OF_TIME = ("second", "minute", "hour", "day", "week", "year")


class _NoSumError(Exception):
    """The words are in no order that a sum has."""


def read_term(cuts: list[WordCut], earlier: SumTerm | None) -> SumTerm | None:
    """Return the sum that all the cuts say. It may go on from an `earlier` answer."""
    try:
        return _TermReader(cuts, earlier).question()
    except _NoSumError:
        return None


def _is(term: SumTerm, *operations: Op) -> bool:
    return not isinstance(term, str) and term[0] in operations


def _whole(term: SumTerm) -> SumTerm:
    """Bracket a sum that is about to be a part of another."""
    return [Op.GROUP, term] if _is(term, *_INFIX) else term


class _TermReader(Cuts):
    """Each method reads terms that bind more tightly than those of the one before."""

    def __init__(self, cuts: list[WordCut], earlier: SumTerm | None) -> None:
        super().__init__(cuts)
        self._earlier = earlier
        self._units: set[tuple[str, ...]] = set()

    def question(self) -> SumTerm:
        self.skip(*_OPENING)
        term = self._turned_round() or self._ending(self._steps())
        self.skip(*_CLOSING)
        while _is(term, Op.GROUP):
            term = term[1]
        # 「1キロたす500グラム」 is not 501.
        if not self.done or isinstance(term, str) or _is(term, *_NO_SUM) or len(self._units) > 1:
            raise _NoSumError
        return term

    def _turned_round(self) -> SumTerm | None:
        """Read 「3人で5000円を割り勘」 and 「税込み1100円の税抜き」, where the sum comes late."""
        start = self.at
        if self.take("tax"):
            self.skip("particle で")
            if self._starts_number():
                term = self._steps()
                if _is(term, Op.TAX) and self.cuts[start].value == (Op.WITH_TAX,):
                    return [Op.TAX, [Op.WITHOUT_TAX, *term[1:]], term[2]]
                return term
        self.at = start
        self.skip("split", "particle")
        start = self.at
        if (people := self._people()) and self.skip("particle", "split") and self._starts_number():
            term = self._expression()
            self.skip("particle", "split", "do")
            self.take("verb over")
            self.take("number", "counter people")
            return [Op.SPLIT, _whole(term), people]
        self.at = start
        return None

    def _ending(self, term: SumTerm) -> SumTerm:
        """Read what makes a whole question of a term."""
        start = self.at
        self.skip("particle")
        if people := self._people():
            shared = self.skip("particle", "split", "do", "verb over", "infix over", "each")
            each = self.take("number", "counter people")
            if each or any(cut.kind != "particle" for cut in shared) or (shared and is_money(term)):
                return [Op.SPLIT, _whole(term), people]
        self.at = start
        self.skip("particle", "small")
        if _is(term, Op.OVER) and self.take("remainder"):
            return [Op.REMAINDER, *term[1:]]
        self.at = start
        if self.take("particle は") and self._starts_number():
            whole = self._atom()
            if self.take("particle の", "what", "percent"):
                return [Op.SHARE, _whole(term), whole]
        self.at = start
        if _is(term, Op.OVER):
            self.skip("particle")
            self.take("number", "counter people")  # 「5000割る3は一人いくら」
        elif found := self.take("particle を", "number", "particle で", "split"):
            return [Op.SPLIT, _whole(term), str(found[1].value)]
        elif is_money(term) and (count := self._so_many()):
            return [Op.TIMES, _whole(term), count]
        return term

    def _so_many(self) -> str | None:
        """Read the 「が5個で」 of 「98円が5個でいくら」."""
        start = self.at
        self.skip("particle")
        if found := self.take("number", "counter things"):
            return str(found[0].value)
        self.at = start
        return None

    def _people(self) -> str | None:
        if found := self.take("number", "counter people"):
            return str(found[0].value)
        return "2" if self.take("pair") else None

    def _steps(self) -> SumTerm:
        """Read 「5に3を足して2で割って」, which is done in the order said."""
        start = self.at
        if not (term := self._earlier and self._step(self._earlier)):
            self.at = start
            term = self._listed(self._expression())
        while True:
            start = self.at
            self.skip("filler", "particle", "earlier", "do")
            if longer := self._step(term):
                term = longer
                continue
            self.at = start
            self.skip("filler", "do")
            if (longer := self._changes(whole := _whole(term))) is whole:
                self.at = start
                return term
            term = longer

    def _step(self, term: SumTerm) -> SumTerm | None:
        """Read the 「3を足して」 of a step."""
        start = self.at
        if self._people() and self.take("particle で"):  # which `_ending` reads
            return None
        self.at = start
        if not self._starts_number():
            return None
        other = self._changes(self._number())
        self.skip("particle を", "particle で")
        if verb := self.take("verb"):
            return self._joined(verb[0].value[0], term, other)
        # 「5に3を足す」, but not 「3足す5」.
        if (verb := self.take("infix")) and not self._starts_term():
            return self._joined(verb[0].value[0], term, other)
        return None

    def _joined(self, operation: str, term: SumTerm, other: SumTerm) -> SumTerm:
        if operation in (Op.TIMES, Op.OVER):
            return [operation, _whole(term) if _is(term, Op.PLUS, Op.MINUS) else term, other]
        if _is(other, *_SHARES) and not _is(term, *_SHARES):  # as on a calculator
            return [Op.MORE if operation == Op.PLUS else Op.OFF, _whole(term), other]
        return [operation, term, other]

    def _listed(self, first: SumTerm) -> SumTerm:
        """Read 「3と5と8の合計」 and 「3と5をかけて」."""
        start, terms = self.at, [first]
        while self.take("particle と") and self._starts_number():
            terms.append(self._changes(self._power()))
        self.skip("particle")
        found = self.take("total") or self.take("mean") or self.take("verb plus")
        if len(terms) == 1 or not (found := found or self.take("verb times")):
            self.at = start
            return first
        operation = Op.TIMES if found[0].value == (Op.TIMES,) else Op.PLUS
        total = reduce(lambda a, b: [operation, a, b], map(_whole, terms))
        return [Op.OVER, _whole(total), str(len(terms))] if found[0].kind == "mean" else total

    def _expression(self) -> SumTerm:
        term = self._product()
        while found := self._infix(Op.PLUS, Op.MINUS):
            term = self._joined(found, term, self._product())
        return term

    def _product(self) -> SumTerm:
        term = self._signed()
        while found := self._infix(Op.TIMES, Op.OVER):
            term = [found, term, self._signed()]
        return term

    def _infix(self, *operations: Op) -> Op | None:
        return next((each for each in operations if self.take(f"infix {each}")), None)

    def _signed(self) -> SumTerm:
        if self.take("infix minus"):
            return [Op.NEGATIVE, self._signed()]
        return self._changes(self._power())

    def _changes(self, term: SumTerm) -> SumTerm:
        """Read 「の3割引き」, 「の2乗」 and 「の税込み」, as often as they follow."""
        while True:
            start = self.at
            self.take("goods")
            linked = bool(self.skip("particle の", "particle を", "particle から", "particle で"))
            linked |= bool(self.take("particle は") or self.take("particle に"))
            if not (changed := self._change(term, linked=linked)):
                self.at = start
                return term
            term = changed

    def _change(self, term: SumTerm, *, linked: bool) -> SumTerm | None:
        start = self.at
        if taxed := self._taxed(term):
            return taxed
        self.at = start
        if self.take("half"):
            return [Op.HALF, term] if self.cuts[start].end - self.cuts[start].start > 1 else None
        if found := self.take("its_root"):
            return [Op.ROOT, term, found[0].value[0]]
        if linked and self.take("root"):
            return [Op.ROOT, term, "2"]
        if self.take("squared"):
            return [Op.POWER, term, "2"]
        if self.take("fold"):
            return [Op.FOLD, term, "2"] if linked or term is self._earlier else None
        if found := self.take("number", "tenths_off"):
            return [Op.OFF, term, [Op.TENTHS, str(found[0].value)]]
        return self._changed_by(term) if self._starts_number() else None

    def _changed_by(self, term: SumTerm) -> SumTerm | None:
        # Without の, the 10% of 「1000から10%を引いて」 is left for a step.
        of = self.cuts[self.at - 1].value == ("の",)
        amount = self._number()
        if self.take("power"):
            return [Op.POWER, term, amount]
        if self.take("fold"):
            return [Op.FOLD, term, amount]
        if of and isinstance(amount, str) and self._takes_rate():
            return [Op.OF, term, [Op.TENTHS if Fraction(amount) < 10 else Op.PERCENT, amount]]
        is_share = _is(amount, *_SHARES, Op.FRACTION)
        if not (is_share or _is(amount, Op.YEN)):
            return None
        if self.take("off") or self.take("tenths_off"):
            return [Op.OFF, term, amount] if is_share else [Op.GROUP, [Op.MINUS, term, amount]]
        if self.take("more"):
            return [Op.MORE, term, amount] if is_share else [Op.GROUP, [Op.PLUS, term, amount]]
        return [Op.OF, term, amount] if is_share and of else None

    def _takes_rate(self) -> bool:
        """Read the 掛け of 「定価の8掛け」, which no factor follows."""
        start = self.at
        if not (self.take("infix times") and not self._starts_term()):
            self.at = start
        return self.at > start

    def _taxed(self, term: SumTerm) -> SumTerm | None:
        """Read 「税込み」, 「消費税8%で税込み」 and 「8%の消費税」."""
        operation, rate, end = None, TAX_PERCENT, self.at
        while True:
            if found := self.take("tax"):
                operation = Op(found[0].value[0]) if operation in (None, Op.TAX) else operation
            elif found := self.take("number", "percent"):
                rate = str(found[0].value)
            elif self.take("reduced"):
                rate = REDUCED_TAX_PERCENT
            elif operation == Op.TAX and (self.take("verb plus") or self.take("adding")):
                operation = Op.WITH_TAX
            elif not self.take("rate"):
                break
            end = self.at
            self.skip("particle")
        self.at = end
        return [operation, term, [Op.PERCENT, rate]] if operation else None

    def _power(self) -> SumTerm:
        term = self._atom()
        return [Op.POWER, term, self._exponent()] if self.take("caret") else term

    def _exponent(self) -> SumTerm:
        return [Op.NEGATIVE, self._exponent()] if self.take("infix minus") else self._power()

    def _atom(self) -> SumTerm:
        if self.take("root"):
            return [Op.ROOT, self._exponent(), "2"]
        if self.take("open"):
            inner = self._expression()
            if not self.take("close"):
                raise _NoSumError
            return [Op.GROUP, inner]
        if self._starts_number() and not self._goes_on():
            return self._number()
        if self._earlier and (self.take("earlier") or self._is_first()):
            return self._earlier
        raise _NoSumError

    def _is_first(self) -> bool:
        """A term can be left unsaid only at the start: 「かける2」, 「半分は？」."""
        return all(cut.kind in ("filler", "particle") for cut in self.cuts[: self.at])

    def _goes_on(self) -> bool:
        """Tell whether it opens with 「3割引きだと」 or 「4人で割ると」."""
        kinds = [cut.kind for cut in self.cuts[self.at + 1 : self.at + 3]]
        changes = kinds[:1] in (["tenths_off"], ["fold"], ["power"]) or kinds in (
            [share, way] for share in ("percent", "tenths") for way in ("off", "more", "tenths_off")
        )
        people = kinds[:1] == ["counter"] and self.cuts[self.at + 1].value == ("people",)
        return bool(self._earlier) and self._is_first() and (changes or people)

    def _number(self) -> SumTerm:
        number = Fraction(self.take("number")[0].value)
        term: SumTerm = str(number)
        if found := self.take("parts", "number"):
            term = [Op.FRACTION, str(found[1].value), term]
        elif self.take("percent"):
            return [Op.PERCENT, term]
        elif found := self.take("tenths", "number", "unit minute"):  # 2割5分
            return [Op.PERCENT, str(10 * number + found[1].value)]
        elif self.take("tenths"):
            return [Op.TENTHS, term]
        if self.take("counter yen"):
            return [Op.YEN, term]
        if not self.take("counter") and (found := self.take("unit")):
            if found[0].value[0] in _OF_TIME:  # 「5分足して」 is for a timer
                raise _NoSumError
            self._units.add(found[0].value)
        return term

    def _starts_number(self) -> bool:
        return not self.done and self.cuts[self.at].kind == "number"

    def _starts_term(self) -> bool:
        return not self.done and self.cuts[self.at].kind in ("number", "open", "root", "infix")
