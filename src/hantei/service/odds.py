"""The odds shown on a card."""

from functools import partial

from msgspec import Struct

from hantei import limits
from hantei.chances.question import Outcome
from hantei.library import Game
from hantei.library.odds import exact
from hantei.table.views import OddsQuestion
from hantei.words import Words

LONGEST_EXACT = 300
"""In digits. Reducing longer fractions can cost far more than finding the odds did."""


class Chance(Struct, frozen=True):
    """`label` is the value in words. `exact` is a fraction such as `1/4`, unless that is too long to read."""

    value: Outcome
    label: Words
    p: float
    at_least: float
    exact: str | None


class OddsView(Struct, frozen=True):
    """The odds `of` one value of `command`, worst first. `measures` are all that can be asked, by name."""

    command: str
    of: str
    label: Words
    note: Words | None
    odds: list[Chance]
    stand_ins: list[str]
    measures: dict[str, Words]

    @property
    def is_small(self) -> bool:
        return len(self.odds) <= 100


def answer(game: Game, question: OddsQuestion) -> OddsView:
    """It may take seconds: call it in a worker."""
    prepared = game.read(question.command)
    odds = prepared.odds(question.of, question.seen, seconds=limits.SERVER_ODDS_SECONDS)
    is_short = odds.total < 10**LONGEST_EXACT
    chances = [
        Chance(
            value, Words.each(partial(odds.name_of, value)), p, tail, exact(odds[value]) if is_short else None
        )
        for value, p, tail in odds.rows()
    ]
    measures = {name: measure.label for name, measure in prepared.measures.items()}
    label = Words.each(odds.title)
    return OddsView(question.command, odds.of, label, question.note, chances, odds.stand_ins, measures)
