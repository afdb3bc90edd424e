"""An entry in a table's log: what happened in words, and each thing that it changed as it now stands.

Events hold secrets, and are stored and archived as format 1. Add fields with defaults; change none.
"""

from datetime import datetime
from typing import Literal

from hantei.table.bounds import Id, Line, Name
from hantei.table.state import Card, Change, Character, Counters, Member, RandomTable, Record, Roll, Settings
from hantei.words import Words

Kind = Literal[
    "opened",
    "joined",
    "renamed",
    "removed",
    "configured",
    "rules",
    "random_table",
    "character",
    "counter",
    "talk",
    "roll",
    "proposed",
    "rejected",
    "declared",
    "conditions",
    "volunteered",
    "withdrawn",
    "cancelled",
    "hint",
    "narration",
    "verdict",
    "picked",
    "accepted",
    "revealed",
    "undone",
]


class Gone(Record, frozen=True):
    """What an event took away. A card goes by reaching the stage `closed`."""

    member: Id | None = None
    character: Id | None = None
    random_table: Id | None = None


class Event(Record, frozen=True):
    """Everyone reads `words`, but the GM, a secret's roller and the `confidant` read `secret_words`.

    `rules` is the fingerprint of the rules in force. `speaker` is the character that `by` acted as.
    `settles` is the earlier entry that this one undoes, accepts, reveals or picks again for; in the last
    case `replaces` holds that entry's changes, so that one undo takes back both.
    """

    seq: Id
    at: datetime
    kind: Kind
    by: Member
    rules: Line
    words: Words
    secret_words: Words | None = None
    confidant: Id | None = None
    speaker: Name | None = None
    roll: Roll | None = None
    changes: tuple[Change, ...] = ()
    settles: Id | None = None
    replaces: tuple[Change, ...] = ()
    settings: Settings | None = None
    member: Member | None = None
    character: Character | None = None
    counters: tuple[Counters, ...] = ()
    card: Card | None = None
    random_table: RandomTable | None = None
    gone: Gone = Gone()
