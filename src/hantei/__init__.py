"""Action checks for tabletop RPGs: the roll, its reason and its exact odds.

>>> import hantei
>>> hantei.roll("2d6+3>=7", dice=[4, 2], lang="en").values["total"]
9
>>> hantei.game("smr").odds("check ability=3", of="hits")[1]
Fraction(1, 2)
"""

from hantei.errors import (
    CommandError,
    DiceError,
    GameError,
    HanteiError,
    LimitError,
    NotACommand,
    RuleError,
    TableFileError,
)
from hantei.library import Game, Grid, Odds, Prepared, Result, Side, builtin_games, game
from hantei.version import __version__

_common = game()
roll = _common.roll
odds = _common.odds

__all__ = [
    "CommandError",
    "DiceError",
    "Game",
    "GameError",
    "Grid",
    "HanteiError",
    "LimitError",
    "NotACommand",
    "Odds",
    "Prepared",
    "Result",
    "RuleError",
    "Side",
    "TableFileError",
    "__version__",
    "builtin_games",
    "game",
    "odds",
    "roll",
]
