"""What the workers share. They run under several Pythons, so this needs only the standard library."""

import gc
import json
import sys
import time
from hashlib import sha256
from math import gcd


def time_odds(work):
    """Print the CPU time of `work`, and a digest of the list of weight mappings that it returns."""
    sizes = [int(size) for size in sys.argv[2:]]
    gc.collect()  # what the imports left behind is not part of the work
    start = time.process_time()
    answers = work(*sizes)
    seconds = time.process_time() - start
    digest = sha256()
    for weights in answers:
        common = gcd(*weights.values())
        entries = sorted(f"{value}:{weight // common:x}" for value, weight in weights.items() if weight)
        digest.update(repr(entries).encode())
    print(json.dumps({"seconds": seconds, "digest": digest.hexdigest()}))


def time_rolls(worded, value):
    """Print the best rate of `worded`, in calls a second of CPU time, and the mean `value` of a roll.

    A `{}` in the command takes a new number at every call, so that no cache has seen it.
    """
    template, calls = sys.argv[1], 4_000
    rate = 0
    for batch in range(6):
        commands = [template.format(number) for number in range(batch * calls, (batch + 1) * calls)]
        start = time.process_time()
        for command in commands:
            worded(command)
        rate = max(rate, calls / (time.process_time() - start))
    print(json.dumps({"rate": rate, "mean": sum(value(template.format(0)) for _ in range(calls)) / calls}))
