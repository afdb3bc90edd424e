from itertools import product

import pytest

from hantei.commands.common.random_table import read_random_table
from hantei.errors import CommandError, LimitError
from hantei.rolling.dice import GivenDice
from tests.commands.common.node import node

BCDICE = """async tables => tables.map(text => {
    const result = new (require("bcdice").UserDefinedDiceTable)(text).roll();
    return [result.text, result.rands.map(([face]) => face)];
})"""


def line(table, *faces):
    return read_random_table(table).roll(GivenDice(faces)).line("ja")


def test_tables_roll_as_in_bcdice():
    pairs = [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]
    rising, falling = [n for n in pairs if n // 10 <= n % 10], [n for n in pairs if n // 10 >= n % 10]
    numbers = {"1D6": range(1, 7), "2d4": range(2, 9), "D66": pairs, "D66N": pairs}
    numbers |= {"D66A": rising, "D66S": rising, "D66D": falling}
    tables = [
        f"表\n{die}\n" + "\n".join(f"{n}:結果{n}\\n続き:ー" for n in rows) for die, rows in numbers.items()
    ] * 10
    for table, (text, faces) in zip(tables, node(BCDICE, tables), strict=True):
        assert line(table, *faces) == text


@pytest.mark.parametrize(
    "table",
    [
        "くじ\n1D6\n1-5:はずれ\n6:あたり",
        "\ufeff\r\nくじ\r\n\r\n１ｄ６\r\n６： あたり\r\n１～５：はずれ\r\n",
        " くじ \nd6\n1 ー 5 :はずれ\n06:あたり",
    ],
)
def test_ranges_and_tables_as_people_type_them(table):
    assert [line(table, face) for face in (1, 5, 6)] == [
        "くじ(1) ＞ はずれ",
        "くじ(5) ＞ はずれ",
        "くじ(6) ＞ あたり",
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "needs a title"),
        ("1D6\n1-3:a\n4-6:b", "not a die"),
        ("t\n0D6\n0:a", "not a die"),
        ("t\n1D6\n1-6 a", "not a row"),
        ("t\n1D6\n6-1:a", "not a row"),
        ("t\n1D6\n1-3:a\n5-6:b", "no row for 4"),
        ("t\n1D6\n2-6:a", "no row for 1"),
        ("t\nD66A\n11-56:a", "no row for 66"),
        ("t\n1D6\n1-3:a\n3-6:b", "3 is in two rows"),
        ("t\n2D6\n1:a\n2-12:b", "never gives 1"),
    ],
)
def test_a_broken_table_is_refused_with_its_cause(table, message):
    with pytest.raises(CommandError, match=message):
        read_random_table(table)


@pytest.mark.parametrize("table", ["t\n10001D6\n1-99999:a", "t\n1D6\n" + "1:a\n" * 10_001], ids=len)
def test_a_table_past_a_limit_is_refused(table):
    with pytest.raises(LimitError):
        read_random_table(table)
