"""Odds the slow way: every sequence of dice, through the roller."""

from collections import Counter, defaultdict
from fractions import Fraction

from hantei.errors import TooFewDice


def every_roll(prepared, seen=(), chance=Fraction(1), *, sides=6):
    """Each finished roll that begins with the seen dice, with its chance."""
    try:
        yield prepared.roll(dice=seen), chance
    except TooFewDice:
        for face in range(1, sides + 1):
            yield from every_roll(prepared, (*seen, face), chance / sides, sides=sides)


def walked(prepared, seen=(), *, sides=6):
    """The odds of each value, and of each side's (`2.hits`)."""
    found = defaultdict(Counter)
    for result, chance in every_roll(prepared, seen, sides=sides):
        values = result.values
        for number, side in enumerate(result.sides, 1):
            values |= {f"{number}.{name}": value for name, value in side.values.items()}
        for number, place in enumerate(values.get("places", ()), 1):
            values[f"place.{number}"] = place
        for number, winner in enumerate(values.get("winners", ()), 2):
            values[f"winner.{number}"] = winner
        for name, value in values.items():
            found[name][tuple(value) if isinstance(value, list) else value] += chance
    return {name: dict(odds) for name, odds in found.items()}


def assert_as_rolled(game, command, seen=(), *, sides=6):
    prepared = game.read(command)
    expected = walked(prepared, seen, sides=sides)
    names = [name for name in prepared.measures if name in expected]
    assert names
    assert {name: dict(prepared.odds(name, seen)) for name in names} == {
        name: expected[name] for name in names
    }
