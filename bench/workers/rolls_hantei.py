"""Read, roll and word a command on the secure dice source: `rolls_hantei.py COMMAND GAME`."""

import sys

from timing import time_rolls

import hantei

game = hantei.game(sys.argv[2])


def total(command):
    values = game.roll(command).values
    return values.get("successes", values.get("total", 0))


time_rolls(lambda command: game.roll(command, lang="ja").text, total)
