"""A counter stays within its bounds, in a roll and in the odds of several."""

from fractions import Fraction

import pytest

from tests.gamefile.files import SMALL, load


def with_counter(bounds, keys):
    return load(f"{SMALL}inputs.luck = {{ default = 3, {bounds} }}\ncounters.luck = {{ {keys} }}")


@pytest.mark.parametrize(
    ("bounds", "keys", "after"),
    [
        ("max = 10", 'next = "luck + rolled"', 10),
        ("min = 0", 'next = "luck - rolled"', 0),
        ("min = 0", 'next = "luck + skill"', 0),
        ("min = 0", 'next = "luck + rolled"', 12),
        ("min = 0, max = 9", 'next = "luck + rolled", wheel = true', 2),
        ("min = 0, max = 9", 'next = "luck - rolled", wheel = true', 4),
    ],
)
def test_a_roll_leaves_a_counter_that_the_next_roll_can_take(bounds, keys, after):
    assert with_counter(bounds, keys).roll("check skill=-5", dice=[4, 5]).values["luck"] == after


def test_odds_over_several_rolls_stop_at_the_bound_too():
    game = with_counter("min = 0", 'next = "luck - (rolled >= 7)"')
    miss = Fraction(15, 36)
    odds = game.odds("check luck=1", of="luck", times=3)
    assert dict(odds) == {1: miss**3, 0: 1 - miss**3}


def test_a_blank_in_full_width_braces_is_filled():
    game = load(f'{SMALL}says = ["合計｛total｝ ｛水泳｝"]')
    assert "合計9 ｛水泳｝" in game.roll("check", dice=[4, 5]).text
