"""Reading users' files. Any of this may be slow: call it in a worker.

A game comes back as its stored rules. Unpickling the game itself would build it on the event loop.
"""

from collections.abc import Callable, Mapping

from hantei.library import Game, uploaded_game
from hantei.library.describe import GameView, LookupView, describe, describe_table
from hantei.table import Decision
from hantei.table.events import Event
from hantei.table.state import State


def stored_rules(text: str, games: Mapping[str, Game]) -> bytes:
    return uploaded_game(text, games).stored


def described_game(text: str, games: Mapping[str, Game]) -> GameView:
    return describe(uploaded_game(text, games).rules)


def described_table(game: Game, name: str, source: bytes | str) -> LookupView:
    return describe_table(game.with_table(name, source).table(name))


def decided(decide: Callable[[], Decision]) -> tuple[list[Event], State, bytes]:
    events, state, game = decide()
    return events, state, game.stored
