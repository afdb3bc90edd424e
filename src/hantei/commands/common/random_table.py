"""A table to roll on, as BCDice users write it: a title, a die, and rows such as `1:text` or `2-5:text`."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

from hantei import limits
from hantei.commands.command import Measure
from hantei.commands.common.base import TOTAL, CommonCommand, Rolled
from hantei.commands.common.refusals import ARROW
from hantei.commands.common.separate import Handful
from hantei.commands.common.sums import TensAndUnits
from hantei.commands.common.tokens import plain
from hantei.errors import CommandError, quoted
from hantei.rolling.dice import Dice
from hantei.typed import fold
from hantei.words import Words

_ROWS = limits.Limit(10_000, Words("the number of rows in a random table", "ランダム表の行数"))
_NUMBER = f"([0-9]{{1,{limits.DIGITS.most}}})"
_DIE = re.compile(rf"D66([ANSD]?)|{_NUMBER}?D{_NUMBER}")
_ROW = re.compile(rf"{_NUMBER}(?: *[-~] *{_NUMBER})? *:")
_ROW_START = 64  # only the start of a row is folded, however long its text is


class Row(NamedTuple):
    first: int
    last: int
    text: str


@dataclass(slots=True)
class RandomTable(CommonCommand):
    """Its `rows` are in order, and every number that the `die` can give is in exactly one."""

    title: str
    die: Handful | TensAndUnits
    rows: list[Row]

    @property
    def measures(self) -> Mapping[str, Measure]:
        scale = {row.text: Words.same(row.text) for row in self.rows}
        return {"row": Measure(Words("Result", "結果"), scale)} | TOTAL

    def row(self, number: int) -> Row:
        """The last row that starts at or before this number."""
        return self.rows[bisect_right(self.rows, number, key=lambda row: row.first) - 1]

    def roll(self, dice: Dice) -> Rolled:
        die = self.die
        total = sum(dice.roll(*die)) if isinstance(die, Handful) else die.number(dice.roll(2, 6))
        text = self.row(total).text
        return Rolled({"total": total, "row": text}, f"{self.title}({total}){ARROW}{text}")


def read_random_table(text: str) -> RandomTable:
    """Read a table. One with a gap, an overlap or a row that cannot come up is refused before any roll."""
    limits.TABLE_FILE.check(len(text))
    lines = [line for raw in text.removeprefix("\ufeff").splitlines() if (line := raw.strip())]
    if len(lines) < 3:
        raise _mistake(
            "it needs a title line, a die line such as 1D6, and rows such as 1:text.",
            "1行目に表の名前、2行目に 1D6 などのダイス、3行目以降に「1:結果」を書いてください。",
        )
    _ROWS.check(len(lines) - 2)
    table = RandomTable(lines[0], _die(lines[1]), sorted(map(_row, lines[2:])))
    for row, later in pairwise(table.rows):
        if later.first <= row.last:
            raise _mistake(f"{later.first} is in two rows.", f"{later.first}の行が重複しています。")
    if (missing := _first_gap(table)) is not None:
        raise _mistake(f"it has no row for {missing}.", f"{missing}の行がありません。")
    return table


def _die(line: str) -> Handful | TensAndUnits:
    found = _DIE.fullmatch(plain(line).replace(" ", ""))
    if found and found[3] is None:
        return TensAndUnits(found[1])
    die = Handful(int(found[2] or 1), int(found[3])) if found else Handful(0, 0)
    if 0 in die:
        raise _mistake(
            f"'{quoted(line)}' is not a die such as 2D6 or D66.",
            f"「{quoted(line)}」をダイスとして読めません。2D6 や D66 のように書いてください。",
        )
    limits.DICE.check(die.dice)
    limits.SIDES.check(die.sides)
    return die


def _row(line: str) -> Row:
    found = _ROW.match(fold(line[:_ROW_START]))
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise _mistake(
            f"'{quoted(line)}' is not a row such as 1:text or 1-5:text.",
            f"「{quoted(line)}」を行として読めません。「1:結果」や「1-5:結果」のように書いてください。",
        )
    return Row(int(found[1]), int(found[2] or found[1]), line[found.end() :].replace("\\n", "\n").strip())


def _first_gap(table: RandomTable) -> int | None:
    die = table.die
    if isinstance(die, TensAndUnits):
        numbers = sorted(die.number([*digits]) for digits in product(range(1, 7), repeat=2))
    else:
        lowest, highest = die.dice, die.dice * die.sides
        for row in table.rows:
            if row.last < lowest or row.first > highest:
                raise _mistake(
                    f"{die.dice}D{die.sides} never gives {row.first}.",
                    f"{die.dice}D{die.sides}で{row.first}は出ません。",
                )
        numbers = [lowest, *(row.last + 1 for row in table.rows if row.last < highest)]
    return next((n for n in numbers if not table.row(n).first <= n <= table.row(n).last), None)


def _mistake(en: str, ja: str) -> CommandError:
    return CommandError(Words(f"Cannot read the table: {en}", f"表を読めません。{ja}"))
