"""A check with its inputs filled in. Rolls and odds both start here, and share its one `judge`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from hantei.errors import CommandError, DiceError
from hantei.formula import Env, Formula
from hantei.rules.check import Check, Value
from hantei.rules.inputs import Given
from hantei.rules.pools import Handful, Reader
from hantei.words import Words, listed


class Attempt:
    """`known` holds the inputs, the tables, and every value that no die can change."""

    def __init__(self, check: Check, given: Mapping[str, Given]) -> None:
        self.check = check
        self.given = given
        self.known: dict[str, Any] = {key: table.look_up for key, table in check.tables.items()}
        for name, entry in check.inputs.items():
            if (value := given.get(name, entry.default)) is not None:
                self.known[name] = entry.settle(value)
            elif entry.required:
                raise CommandError(
                    Words(
                        f"{name} is missing. Add {name}=… to the command.",
                        f"{entry.label.ja}がありません。「{entry.label.ja}=…」を書き足してください。",
                    )
                )
        self.open_values: list[Value] = []
        for step in check.values.values():
            if self.known.keys() >= step.formula.names:
                self.known[step.name] = step.formula.evaluate(self.known)
            else:
                self.open_values.append(step)

    def but(self, changes: Mapping[str, Given]) -> "Attempt":
        """The same with these inputs changed. A grid makes thousands, so only the changes are settled."""
        check, known = self.check, self.known.copy()
        if not known.keys() >= changes.keys() <= check.inputs.keys():
            return Attempt(check, {**self.given, **changes})
        for name, value in changes.items():
            known[name] = check.inputs[name].settle(value)
        if len(self.open_values) < len(check.values):
            for name, step in check.values.items():
                if name in known:
                    known[name] = step.formula.evaluate(known)
        changed = Attempt.__new__(Attempt)
        changed.check, changed.given = check, {**self.given, **changes}
        changed.known, changed.open_values = known, self.open_values
        return changed

    @cached_property
    def handfuls(self) -> Mapping[str, Handful]:
        return {name: Handful(pool, self.known) for name, pool in self.check.pools.items()}

    @cached_property
    def readers(self) -> Mapping[str, Reader]:
        return {
            name: Reader(reading, self.handfuls[reading.pool], self.known)
            for name, reading in self.check.readings.items()
            if name not in self.known
        }

    @cached_property
    def picks(self) -> Mapping[str, tuple[int, ...]]:
        """The faces that the player named, for each pick input that has any."""
        return {
            name: faces
            for name, faces in self.given.items()
            if self.check.inputs[name].kind == "pick" and isinstance(faces, tuple) and faces
        }

    def check_picks(self, faces: Sequence[int]) -> None:
        """Refuse a pick that names a face which is not among these, the first pool's."""
        for name, picked in self.picks.items():
            if Counter(picked) - Counter(faces):
                label, rolled = self.check.inputs[name].label, listed(faces[:20])
                raise DiceError(
                    Words(
                        f"{name} names {listed(picked)}, but the dice show {rolled}.",
                        f"{label.ja}に {listed(picked)} が指定されましたが、出目は {rolled} です。",
                    )
                )

    def judge(self, readings: Env) -> dict[str, Any]:
        """Every value, from the readings (and `CHANCE` or `HELP`, where the check has them)."""
        env = {**self.known, **readings}
        for step in self.open_values:
            env[step.name] = step.formula.evaluate(env)
        return env

    def needs(self, names: Iterable[str], uses: Callable[[Formula], Iterable[str]] | None = None) -> set[str]:
        """These names, and all that they can rest on with these inputs.

        `uses` narrows which of a value's names count, such as to those that one roll consulted.
        """
        needed: set[str] = set()
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) in needed:
                continue
            needed.add(name)
            if value := self.check.values.get(name):
                waiting += uses(value.formula) if uses else value.formula.needs(self.known)
            elif name not in self.known:
                waiting += self._behind_reading(name)
        return needed

    def _behind_reading(self, name: str) -> Iterator[str]:
        if reading := self.check.readings.get(name):
            for formula in (*reading.formulas, *self.check.pools[reading.pool].formulas):
                yield from formula.needs(self.known)

    def stand_ins(self, needed: set[str]) -> tuple[str, ...]:
        """The stand-ins among what `needs` found. A ruling that was given is no longer one."""
        check = self.check
        tables = [table.name for key, table in check.tables.items() if table.stand_in and key in needed]
        defaults = [name for name, entry in check.inputs.items() if entry.stand_in and name in needed]
        return (*tables, *(name for name in defaults if name not in self.given))
