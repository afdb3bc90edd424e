"""Worked examples, from their keys in the file."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from hantei.gamefile.mistakes import Mistake, at
from hantei.gamefile.schema import ExampleSpec, words_if_any
from hantei.rules.game import Example
from hantei.typed import fold
from hantei.words import Words

if TYPE_CHECKING:
    from fractions import Fraction

_CHANCE = re.compile(r"([0-9]{1,200}(?:/[1-9][0-9]{0,199})?)|([0-9]{1,3}(?:\.([0-9]{1,20}))?)%")


def build_examples(specs: Iterable[ExampleSpec]) -> Iterator[Example]:
    for index, spec in enumerate(specs):
        with at("examples", index):
            _check(spec)
        gives = {name: tuple(it) if isinstance(it, list) else it for name, it in spec.gives.items()}
        dice = None if spec.dice is None else tuple(spec.dice)
        yield Example(spec.command, words_if_any(spec.about), dice, gives, spec.of, spec.odds)


def read_chance(text: str) -> tuple["Fraction", "Fraction"]:
    """The chance written, and how far off it may be: a fraction not at all, a percentage by its rounding."""
    from fractions import Fraction

    exact, percent, decimals = _parts(text).groups("")
    if exact:
        return Fraction(exact), Fraction(0)
    return Fraction(percent) / 100, Fraction(1, 200 * 10 ** len(decimals))


def _parts(text: str) -> re.Match[str]:
    if parts := _CHANCE.fullmatch(fold(text).replace(" ", "")):
        return parts
    raise Mistake(Words('Write a chance as "7/12" or "58.3%".', '確率は "7/12" や "58.3%" の形で書きます。'))


def _check(spec: ExampleSpec) -> None:
    if bool(spec.gives) == bool(spec.odds) or (spec.gives and spec.dice is None):
        raise Mistake(
            Words(
                "An example has either `dice` with what it `gives`, or `odds`.",
                "例には、dice と gives の組か、odds のどちらかを書きます。",
            )
        )
    for value, chance in spec.odds.items():
        with at("odds", value):
            _parts(chance)
