"""The same in d20: `rolls_d20.py COMMAND`."""

import d20
from timing import time_rolls

time_rolls(lambda command: str(d20.roll(command)), lambda command: d20.roll(command).total)
