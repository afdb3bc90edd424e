"""One person's check, as a command."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from hantei import limits
from hantei.chances.question import Budget, Chances, Question
from hantei.commands.command import Command, Measure, Verdict
from hantei.errors import DiceError
from hantei.explain.account import account
from hantei.explain.conditions import by_name, conditions
from hantei.explain.line import THEN, conclusion, dice_text
from hantei.rolling.checks import CheckRoll, Late, judge, throw_all
from hantei.rolling.counters import carried_on
from hantei.rolling.dice import Dice, GivenDice
from hantei.rules.attempt import Attempt
from hantei.rules.check import CHANCE, Check
from hantei.rules.game import Procedure, Trait
from hantei.words import Lang, Words


class OwnCommand(Command):
    procedure: Procedure

    @cached_property
    def conditions(self) -> Words:
        """What is being rolled, as a GM would announce it."""
        return Words.each(self.written)

    @property
    def is_secret(self) -> bool:
        """A hidden check's result shows the GM's dice, so it is secret without being asked."""
        return isinstance(self.procedure, Check) and self.procedure.hidden is not None

    def written(self, lang: Lang) -> str:
        return self.typed(lang)

    @abstractmethod
    def typed(self, lang: Lang) -> str:
        """A command that means the same with no character at hand."""


def measures_of(check: Check) -> dict[str, Measure]:
    """The public results, and then the working values and readings."""
    working = {name: name for name in (*check.values, *check.readings) if "__" not in name}
    carried = {counter.next for counter in check.counters.values()}
    measures = {}
    for name, source in {**check.gives, **working, **check.gives}.items():
        scale = check.scale_of(source)
        measures[name] = Measure(
            check.label_of(source), scale, "last" if source in carried else "none" if scale else "sum"
        )
    return measures


def require_given_dice(attempts: Sequence[Attempt], dice: Dice) -> None:
    """Faces can be picked by name only from dice that the player has seen."""
    for attempt in attempts:
        if attempt.picks and not isinstance(dice, GivenDice):
            entry = attempt.check.inputs[next(iter(attempt.picks))]
            raise DiceError(
                Words(
                    f"{entry.name} can name faces only when the dice are given. Leave it out for the best "
                    f"{entry.most}, or write {entry.name}=none.",
                    f"{entry.label.ja}は、出目を指定したときだけ選べます。省略すると大きい{entry.most}個、"
                    f"{entry.name}=none ならどれも選びません。",
                )
            )


class CheckVerdict(Verdict):
    def __init__(self, command: OwnCommand, roll: CheckRoll) -> None:
        self._command, self.roll = command, roll
        judgement = roll.judgement
        self.values, self.stand_ins = judgement.values, judgement.stand_ins
        self.success, self.failure = judgement.success, judgement.failure
        self.critical, self.fumble = judgement.critical, judgement.fumble

    def line(self, lang: Lang) -> str:
        dice, said = dice_text(self.roll, lang), conclusion(self.roll.judgement, lang)
        return f"({self._command.conditions[lang]}){THEN}{dice}{THEN}{said}"

    def account(self, lang: Lang) -> list[str]:
        return account(self.roll, lang)


class CheckCommand(OwnCommand):
    def __init__(self, attempt: Attempt, traits: Sequence[Trait] = ()) -> None:
        self.procedure = attempt.check
        self.attempt = attempt
        self.traits = traits

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        return measures_of(self.attempt.check)

    def written(self, lang: Lang) -> str:
        return conditions(self.attempt, self.traits, lang)

    def typed(self, lang: Lang) -> str:
        return by_name(self.attempt, self.traits, lang)

    def roll(self, dice: Dice) -> Verdict:
        attempt = self.attempt
        if attempt.picks:
            require_given_dice([attempt], dice)
        throws = throw_all(attempt, dice)
        late: Late = ()
        if hidden := attempt.check.hidden:
            late = ((CHANCE, _chance(attempt, tuple(sorted(throws[0].faces[hidden.player_dice :])))),)
        return CheckVerdict(self, judge(attempt, throws, late))

    def after(self, verdict: Verdict) -> "CheckCommand":
        assert isinstance(verdict, CheckVerdict)
        attempt = carried_on(self.attempt, verdict.roll)
        return self if attempt is self.attempt else CheckCommand(attempt, self.traits)

    def odds(self, question: Question) -> Chances:
        from hantei.chances.checks import check_odds

        return check_odds(self.attempt, question)


@lru_cache(maxsize=512)
def _chance(attempt: Attempt, gm_dice: tuple[int, ...]) -> int:
    from hantei.chances.checks import hidden_chance

    return hidden_chance(attempt, gm_dice, Budget(limits.HINT_SECONDS))
