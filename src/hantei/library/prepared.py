"""A command that has been read, ready to roll or to ask about."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from hantei import limits
from hantei.chances.question import Budget, Question
from hantei.commands.command import Measure, Request
from hantei.commands.own.check import CheckCommand, OwnCommand
from hantei.commands.own.groups import ContestCommand, GroupCommand
from hantei.commands.own.prepare import GridCommand, Progress, Sweep
from hantei.commands.own.sides import find_input
from hantei.commands.own.values import read_one_value
from hantei.errors import CommandError, DiceError, HanteiError, TooFewDice, quoted, suggestion
from hantei.explain.conditions import write_value
from hantei.explain.groups import side_name
from hantei.library.arguments import INTEGER, NUMBER, TEXT, language, wrong_kind
from hantei.library.odds import Axis, Grid, Odds
from hantei.library.result import Result
from hantei.rolling.dice import Dice, GivenDice, SecureDice, SeededDice
from hantei.rules.attempt import Attempt
from hantei.rules.game import Procedure
from hantei.rules.inputs import Given
from hantei.rules.pools import Handful
from hantei.typed import name_key
from hantei.words import LANGS, Lang, Words

Faces = Iterable[int] | str
"""Dice that were rolled elsewhere: their faces, those typed out, or a pasted BCDice result line."""


class Prepared:
    """A command with its inputs settled. It can be rolled any number of times."""

    __slots__ = ("_typed", "command", "comment", "secret")

    def __init__(self, request: Request, typed: str = "") -> None:
        self.command, self.secret, self.comment = request.command, request.secret, request.comment
        self._typed = typed

    def roll(
        self, dice: Faces | Dice | None = None, seed: int | None = None, lang: Lang | None = None
    ) -> Result:
        """Roll on the system's secure source, or with a `seed`, or judge given `dice`."""
        lang = lang if lang in LANGS else language(lang)
        try:
            source = SecureDice() if dice is None and seed is None else _source(dice, seed)
            verdict = self.command.roll(source)
            if isinstance(source, GivenDice):
                source.finish()
        except HanteiError as error:
            error.lang = lang
            raise
        return Result(verdict, source.faces, lang, source.sides, self.secret, self.comment)

    def odds(
        self,
        of: str | None = None,
        seen: Faces = (),
        times: int = 1,
        seconds: float | Budget = limits.ODDS_SECONDS,
    ) -> Odds:
        """The exact odds `of` one value, given the first dice `seen`, over `times` rolls.

        A question that would take more than about `seconds` is refused before it starts.
        Several questions can share one `Budget`.
        """
        question, measure = self._question(of, seen, times, seconds)
        return Odds(question.of, measure, self.command.odds(question))

    def grid(
        self,
        of: str | None = None,
        seen: Faces = (),
        times: int = 1,
        seconds: float | Budget = limits.ODDS_SECONDS,
        progress: Progress | None = None,
    ) -> Grid:
        """`odds` for each cell of the command's ranges. With no range there is one cell."""
        if not isinstance(self.command, GridCommand):
            return Grid((), [self.odds(of, seen, times, seconds)])
        question, measure = self._question(of, seen, times, seconds)
        cells = self.command.each_odds(question, progress)
        several = not isinstance(self.command.first, CheckCommand)
        axes = [_axis(sweep, several) for sweep in self.command.sweeps]
        return Grid(axes, (Odds(question.of, measure, chances) for chances in cells))

    @property
    def measures(self) -> Mapping[str, Measure]:
        """The values whose odds can be asked. The first is the default."""
        return self.command.measures

    @property
    def procedure(self) -> Procedure | None:
        """The game's check, contest, ranking or assist. None for a common command or a repeat."""
        return self.command.procedure if isinstance(self.command, OwnCommand) else None

    @property
    def conditions(self) -> Words:
        """What is rolled, in the book's notation where the game has one."""
        return self.command.conditions if isinstance(self.command, OwnCommand) else Words.same(self._typed)

    @property
    def text(self) -> str:
        """A command that means the same with no character at hand."""
        return self.command.typed("en") if isinstance(self.command, OwnCommand) else self._typed

    @property
    def sides(self) -> list["Prepared | int"]:
        """With several people: each one's own check, or the number of a side that does not roll."""
        sides = self.command.sides if isinstance(self.command, GroupCommand) else ()
        return [side if isinstance(side, int) else Prepared(Request(side)) for side in sides]

    @property
    def attempt(self) -> Attempt:
        """Of one person's check: its inputs, `given` and as the rules know them."""
        return self._check.attempt

    @property
    def handfuls(self) -> Mapping[str, Handful]:
        """Of one person's check: the dice of each pool."""
        return self.attempt.handfuls

    def but(self, **inputs: Given) -> "Prepared":
        """One person's check again, with these inputs changed."""
        check, changes = self.attempt.check, {}
        for name, value in inputs.items():
            entry = find_input(check, True, name)
            changes[entry.name] = read_one_value(entry, value)
        changed = CheckCommand(self.attempt.but(changes), self._check.traits)
        return Prepared(Request(changed, self.secret, self.comment))

    def one_round(self) -> "Prepared":
        """The same, but a contest reports a tie as the value `again` rather than roll again."""
        if not isinstance(contest := self.command, ContestCommand):
            return self
        once = ContestCommand(contest.procedure, contest.sides, contest.tie, one_round=True)
        return Prepared(Request(once, self.secret, self.comment))

    @property
    def _check(self) -> CheckCommand:
        if not isinstance(self.command, CheckCommand):
            raise CommandError(
                Words("This is not one person's check.", "これは1人で行う判定ではありません。")
            )
        return self.command

    def _question(
        self, of: str | None, seen: Faces, times: int, seconds: float | Budget
    ) -> tuple[Question, Measure]:
        if type(times) is not int or times < 1:
            raise CommandError(
                Words("times must be a whole number, 1 or more.", "回数は1以上の整数にしてください。")
            )
        if times > limits.LARGEST_NUMBER:
            raise limits.DIGITS.error()
        if not isinstance(of, str | None):
            raise wrong_kind("of", of, TEXT)
        if not isinstance(seconds, int | float | Budget):
            raise wrong_kind("seconds", seconds, NUMBER)
        name = _measure_name(self.measures, of)
        measure = self.measures[name]
        if times > 1:
            span = Words(f" over {times:,} rolls", f"（{times:,}回の合計）")
            if measure.over_rolls == "last":
                span = Words(f" after {times:,} rolls", f"（{times:,}回振った後）")
            measure = replace(measure, label=measure.label + span)
        faces = () if seen is None else self._seen(seen)
        budget = seconds if isinstance(seconds, Budget) else Budget(seconds)
        return Question(name, faces, times, budget), measure

    def _seen(self, seen: Faces) -> tuple[int, ...]:
        dice = _given(seen)
        if type(dice) is not GivenDice:
            # A pasted line knows the sizes and order of its dice, and settles them only as they are drawn.
            command = self.command.first if isinstance(self.command, GridCommand) else self.command
            with suppress(TooFewDice):
                command.roll(dice)
        return tuple(dice.given)


def _measure_name(measures: Mapping[str, Measure], of: str | None) -> str:
    if not measures:
        raise CommandError(
            Words(
                "This command gives no number or verdict to have odds.",
                "このコマンドには、確率を求められる値がありません。",
            )
        )
    if of is None or of in measures:
        return of or next(iter(measures))
    for name, measure in measures.items():
        if name_key(of) in map(name_key, (name, measure.label.ja, measure.label.en)):
            return name
    raise CommandError(
        Words(
            f"This command gives no '{quoted(of)}'.", f"このコマンドに「{quoted(of)}」という値はありません。"
        )
        + suggestion(of, measures)
    )


def _axis(sweep: Sweep, several_sides: bool) -> Axis:
    entry = sweep.entry
    names = [Words.each(partial(write_value, entry, value)) for value in sweep.values]
    if several_sides and not entry.is_ruling:
        label = side_name(sweep.side + 1) + Words(": ", "の") + entry.label
        return Axis(f"{sweep.side + 1}.{entry.name}", label, sweep.values, names)
    return Axis(entry.name, entry.label, sweep.values, names)


def _source(dice: Faces | Dice | None, seed: int | None) -> Dice:
    if dice is not None and seed is not None:
        raise DiceError(
            Words("Give dice or a seed, not both.", "出目とシードは、どちらか一方だけ指定します。")
        )
    if dice is None:
        if not isinstance(seed, int):
            raise wrong_kind("seed", seed, INTEGER, DiceError)
        return SeededDice(seed)
    return dice if isinstance(dice, Dice) else _given(dice)


def _given(faces: Faces) -> GivenDice:
    if isinstance(faces, str):
        from hantei.commands.common.pasted import given_dice

        return given_dice(faces)
    if not isinstance(faces, Iterable) or isinstance(faces, Set | Mapping):
        raise DiceError(
            Words(
                "Dice are a list of faces, such as [5, 3]. An input called dice goes in prepare().",
                "出目は [5, 3] のようなリストで指定します。dice という名前の入力は prepare() に渡してください。",
            )
        )
    return GivenDice([*islice(faces, limits.DICE.most + 1)])
