"""A character's palette for other tools, whose BCDice knows none of the game's own checks."""

import re
from collections.abc import Iterator
from contextlib import suppress

from hantei.errors import HanteiError
from hantei.library import Game, Prepared, Side
from hantei.rules.check import Check
from hantei.table import palette
from hantei.table.state import Counters, Sheet


def stock_palette(sheet: Sheet, owned: Counters, game: Game) -> Iterator[str]:
    """The palette's own lines, and then the usual check for each trait on the sheet."""
    lines = []
    for line in sheet.palette.splitlines():
        stock = None
        with suppress(HanteiError):
            filled = palette.fill(line, sheet, owned, game.rules)
            stock = _stock_dice(game.read(filled, sheet.traits | owned.values))
        lines.append(f"{stock} {_plain(line)}" if stock else line)
    yield from lines
    usual = next(iter(game.rules.procedures), "")
    for trait in (trait for section in sheet.traits for trait in sheet.named(section)):
        with suppress(HanteiError):
            stock = _stock_dice(game.prepare(usual, Side({}, [trait], sheet.traits)))
            if stock and (line := f"{stock} 【{trait}】") not in lines:
                yield line


def _stock_dice(prepared: Prepared) -> str | None:
    """The BCDice command whose result, pasted back, supplies this check's dice."""
    check = prepared.procedure
    if not isinstance(check, Check) or not prepared.handfuls:
        return None
    if check.hidden:
        return f"{check.hidden.player_dice}D{next(iter(prepared.handfuls.values())).sides}"
    pools = []
    for handful in prepared.handfuls.values():
        kept = handful.kept.stop - handful.kept.start
        keep = "" if kept == handful.count else f"K{'H' if handful.kept.start else 'L'}{kept}"
        pools.append(f"{handful.count}D{handful.sides}{keep}")
    return ("S" if prepared.secret else "") + "+".join(pools)


def _plain(line: str) -> str:
    """A line as a comment, in which CCFOLIA finds no label to fill and BCDice no more dice."""
    return "【" + re.sub("[{}｛｝]", " ", line).strip() + "】"
