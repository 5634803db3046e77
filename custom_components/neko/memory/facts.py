"""The `facts` table, which holds the profile. All of it blocks.

A fact lives only as long as the exchange that told it, so whatever forgets reaches it.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from sqlite3 import Connection

from ..language import corrections, statements
from ..language.ja.recall import words
from ..types.statements import Statement, Telling, Trait
from . import exchanges
from .exchanges import ALWAYS, CORRECTION_WINDOW_S, ExchangeKind

MAX_FACTS = 1000  # past which the oldest are left to recall
MAX_READ_ON_UPGRADE = 10_000  # likely statements; of older talk, only requests to remember
MAX_COMPARED = 50  # of one subject, with a new one
POINTING_WINDOW_S = 1800  # for a 「覚えといて」 about what was said before

_SELECT = (
    "SELECT f.id, f.exchange, c.ts, c.owner, f.text, f.asked"
    " FROM facts f JOIN conversations c ON c.id = f.exchange"
)
_WITH_REPLACED = (
    "WITH RECURSIVE chain (id) AS (SELECT ?"
    " UNION SELECT f.id FROM facts f JOIN chain ON f.replaced_by = chain.id) SELECT id FROM chain"
)


@dataclass(frozen=True, slots=True)
class KeptFact:
    """A fact as it is stored."""

    id: int
    exchange: int
    ts: float
    owner: str | None
    text: str
    asked: bool
    statement: Statement

    @property
    def line(self) -> str:
        """Return it as a model reads it. 明日 means nothing without the day it was said."""
        day = f" ({exchanges.local_time(self.ts):%Y/%-m/%-d})" if self.statement.dated else ""
        return self.text + day


@dataclass(frozen=True, slots=True)
class Source:
    """An exchange that may tell facts."""

    id: int
    ts: float
    owner: str | None
    told: Telling


def current(db: Connection) -> list[KeptFact]:
    """Return the facts that nothing has replaced, oldest first."""
    return _facts(db, "f.replaced_by IS NULL ORDER BY f.id")


def last_words(db: Connection, exchange: int) -> list[KeptFact]:
    """Return an exchange's facts, or those that have replaced them."""
    chain = (
        "WITH RECURSIVE chain (id) AS (SELECT id FROM facts WHERE exchange = ?"
        " UNION SELECT replaced_by FROM facts JOIN chain USING (id)) SELECT id FROM chain"
    )
    return _facts(db, f"f.replaced_by IS NULL AND f.id IN ({chain}) ORDER BY f.id", exchange)


def _meant(db: Connection, source: Source, own_name: str) -> Source | None:
    """Return the exchange itself, or the statement that a bare 「覚えといて」 is about."""
    if not _is_bare(source.told):
        return source
    for row_id, ts, user, kind in _earlier(db, source, POINTING_WINDOW_S):
        told = statements.telling(user, own_name, asked=True)
        if kind == ExchangeKind.ROUTINE or not (told.whole or told.statements):
            break  # a command or a question came between
        if told.statements or told.right:
            return Source(row_id, ts, source.owner, told)
    return None


def take_in(db: Connection, source: Source, own_name: str = "") -> None:
    """Keep what an exchange tells, in the place of what it corrects."""
    if meant := _meant(db, source, own_name):
        _learn(db, meant)


def kept_by(db: Connection, exchange: int, told: Telling, own_name: str) -> list[str]:
    """Return the facts of a request to remember, or else the statements that it is about."""
    for row in exchanges.with_ids(db, [exchange]):
        if meant := _meant(db, Source(row.id, row.ts, row.owner, told), own_name):
            return [each.text for each in last_words(db, meant.id) or meant.told.statements]
    return []


def _learn(db: Connection, source: Source) -> None:
    told = source.told
    if already := _facts(db, "f.exchange = ?", source.id):  # 「覚えといて」 has come after it
        db.execute("UPDATE facts SET asked = 1 WHERE exchange = ?", (source.id,))
        if told.right or {e.text for e in already} >= {e.text for e in told.statements}:
            return
    last = _told_last(db, source) if told.corrects else None
    if not (told.right and _mend(db, source, last)):
        for each in told.statements:
            _keep(db, source, each, last)


def put(db: Connection, ts: float, owner: str | None, text: str, *, asked: bool = True) -> None:
    """Keep a fact as it is written, with an exchange of its own for recall to find."""
    row = exchanges.add(db, ts, text, "", False, owner)
    _insert(db, row.id, statements.statement(text), asked, [])


def remove(db: Connection, fact_id: int) -> bool:
    """Forget a fact's exchange, and those of all that it replaced, which would else come back."""
    gone = _facts(db, f"f.id IN ({_WITH_REPLACED})", fact_id)
    before = current(db)
    exchanges.delete(db, {each.exchange for each in gone}, ALWAYS)
    left = {each.id for each in (*current(db), *gone)}
    for other in before:
        if other.id not in left:  # it was told in the same breath
            put(db, other.ts, other.owner, other.text, asked=other.asked)
    return bool(gone)


def texts(db: Connection) -> set[str]:
    """Return the words of every fact, also of those that were replaced."""
    return {text for (text,) in db.execute("SELECT text FROM facts")}


def unquote(db: Connection, forgotten: Collection[str]) -> None:
    """Delete the replies that read out these facts."""
    for text in forgotten:
        wanted = words.literal_words(text)
        for row in exchanges.having(db, wanted, ALWAYS) if wanted else ():
            if text in row.assistant:
                exchanges.set_reply(db, row.id, "")


def trim(db: Connection) -> None:
    """Keep to the limit, giving up first what nobody asked to have remembered."""
    surplus = db.execute(
        "SELECT id FROM facts WHERE replaced_by IS NULL ORDER BY asked DESC, id DESC LIMIT -1 "
        "OFFSET ?",
        (MAX_FACTS,),
    ).fetchall()
    db.executemany(f"DELETE FROM facts WHERE id IN ({_WITH_REPLACED})", surplus)


def build(db: Connection, own_name: str, admins: Collection[str]) -> None:
    """Read the facts out of a file from before the profile, if that is still to be done."""
    if not db.execute("SELECT 1 FROM unprofiled").fetchone():
        return
    db.execute("DELETE FROM unprofiled")
    for source in reversed(list(_sources(db, own_name, admins))):
        take_in(db, source, own_name)
    trim(db)


def _is_bare(told: Telling) -> bool:
    """Return whether it is a 「覚えといて」 with nothing else."""
    return told.asked and not (told.statements or told.right)


def _sources(db: Connection, own_name: str, admins: Collection[str]) -> Iterator[Source]:
    """Yield the last time that each thing was said by somebody who may read memory."""
    seen: set[int] = set()
    rows = db.execute(
        "SELECT id, ts, owner, user, wording FROM conversations WHERE kind != ? ORDER BY id DESC",
        (ExchangeKind.ROUTINE,),
    )
    read = 0
    for row_id, ts, owner, user, wording in rows:
        of_the_house = not owner or owner.startswith(("room/", "conversation/")) or owner in admins
        if wording in seen or not of_the_house:
            continue
        may_tell = statements.may_tell(user, plainly=read < MAX_READ_ON_UPGRADE)
        told = statements.telling(user, own_name) if may_tell else Telling()
        read += may_tell
        if not (_is_bare(told) or told.right):  # which mean something else each time
            seen.add(wording)
        if told:
            yield Source(row_id, ts, owner, told)


def _keep(db: Connection, source: Source, new: Statement, last: KeptFact | None) -> None:
    told, basis = source.told, None
    if new.secret:  # its exchange is recalled when it is asked for
        return
    older = _on_subject(db, new.subject) if new.subject or told.asked else []
    if not older and (owned := _with_owner(db, new, told)):
        basis, new = owned
        older = [basis]
    # Two users who each say "my name" do not correct each other.
    older = [each for each in older if not new.own or not is_anothers(each, source.owner)]
    undone = corrections.replaced(
        new, told, [e.statement for e in older], last.statement if last else None
    )
    gone = [each for each in older if each.statement in undone]
    if not (gone or told.asked or new.lasting or _follows_a_fact(db, new)):
        return
    if told.wrong and len(gone) == 1 and told.wrong != gone[0].statement.value:
        # The rest of a list or of a date stays.
        basis, new = gone[0], corrections.mended(gone[0].statement, told.wrong, new.value) or new
    _insert(db, source.id, new, told.asked, gone, basis)


def _follows_a_fact(db: Connection, new: Statement) -> bool:
    """Return whether it is needed beside a fact, which alone might now be false."""
    if new.dated or not new.changes:
        return False
    newest = "SELECT text, asked FROM facts WHERE replaced_by IS NULL ORDER BY id DESC LIMIT ?"
    rows = db.execute(newest, (MAX_FACTS,)).fetchall()
    older = ((statements.statement(text), asked) for text, asked in rows)
    # A sequel of a sequel would let small talk in.
    return any((asked or old.lasting) and corrections.bears_on(new, old) for old, asked in older)


def _with_owner(db: Connection, new: Statement, told: Telling) -> tuple[KeptFact, Statement] | None:
    """Return the one fact that a change is about, if it leaves out whose thing has changed."""
    if not (new.subject and new.changes):
        return None
    ending = f"/{new.subject}"
    owned = _facts(db, "f.replaced_by IS NULL AND substr(f.subject, ?) = ?", -len(ending), ending)
    if len(owned) != 1 or not (meant := corrections.with_owner(new, owned[0].statement)):
        return None
    undoes = corrections.replaced(meant, told, [owned[0].statement], None)
    return (owned[0], meant) if undoes else None


def is_anothers(fact: KeptFact, owner: str | None) -> bool:
    """Return whether it is sure that somebody else told a fact: both were signed in."""
    return fact.owner != owner and all((e or "").startswith("user/") for e in (fact.owner, owner))


def _mend(db: Connection, source: Source, last: KeptFact | None) -> bool:
    """Put a bare value into the fact that it corrects. Return whether there is one."""
    wrong, old = source.told.wrong, last
    if wrong and not (last and corrections.has_value(last.statement, wrong)):
        fitting = [
            each
            for each in _facts(db, "f.replaced_by IS NULL AND instr(f.text, ?)", wrong)
            # 「7時じゃなくて8時」 may be about anything. A name is about whoever has it.
            if each.statement.trait is Trait.NAME and each.statement.value == wrong
        ]
        old = fitting[0] if len(fitting) == 1 else None
    if not (old and (new := corrections.mended(old.statement, wrong, source.told.right))):
        return False
    _insert(db, source.id, new, source.told.asked, [old], old)
    return True


def _told_last(db: Connection, source: Source) -> KeptFact | None:
    """Return the one fact that the speaker told or asked for a moment ago."""
    for row_id, _, user, _ in _earlier(db, source, CORRECTION_WINDOW_S):
        if not _is_bare(statements.telling(user)):
            facts = last_words(db, row_id)
            if asked := statements.inquiry(user):  # its answer was read out, and was wrong
                facts = [
                    e for e in _on_subject(db, asked.subject) if e.statement.trait in asked.traits
                ]
            wrong = source.told.wrong
            facts = [e for e in facts if not wrong or corrections.has_value(e.statement, wrong)]
            return facts[0] if len(facts) == 1 else None
    return None


def _on_subject(db: Connection, subject: str) -> list[KeptFact]:
    latest = "f.replaced_by IS NULL AND f.subject = ? ORDER BY f.id DESC LIMIT ?"
    return _facts(db, latest, subject, MAX_COMPARED)[::-1]


def _earlier(db: Connection, source: Source, within_s: float) -> list[tuple[int, float, str, int]]:
    return db.execute(
        "SELECT id, ts, user, kind FROM conversations WHERE owner IS ? AND ts BETWEEN ? AND ?"
        " AND +id < ? ORDER BY ts DESC, id DESC LIMIT 3",
        (source.owner, source.ts - within_s, source.ts, source.id),
    ).fetchall()


def _insert(
    db: Connection,
    exchange: int,
    new: Statement,
    asked: bool,
    gone: list[KeptFact],
    basis: KeptFact | None = None,
) -> None:
    fact_id = db.execute(
        "INSERT INTO facts (exchange, text, subject, asked, basis) VALUES (?, ?, ?, ?, ?)",
        (exchange, new.text, new.subject, asked or any(e.asked for e in gone), basis and basis.id),
    ).lastrowid
    db.executemany("UPDATE facts SET replaced_by = ? WHERE id = ?", [(fact_id, e.id) for e in gone])


def _facts(db: Connection, where: str, *parameters: object) -> list[KeptFact]:
    rows = db.execute(f"{_SELECT} WHERE {where}", parameters)
    return [
        KeptFact(key, exchange, ts, owner, text, bool(asked), statements.statement(text))
        for key, exchange, ts, owner, text, asked in rows
    ]
