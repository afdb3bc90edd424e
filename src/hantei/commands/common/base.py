"""What the common commands share: their kind of verdict, the names of their values, their way to odds."""

from collections.abc import Mapping

from hantei.chances.question import Chances, Outcome, Question
from hantei.commands.command import Command, Measure, Verdict
from hantei.words import NOTHING, Lang, Words

TOTAL = {"total": Measure(Words("Total", "合計"))}
HIGHEST = {"highest": Measure(Words("Highest", "最大"))}
SUCCESS = {"success": Measure(Words("Success", "成功"))}
SUCCESSES = {"successes": Measure(Words("Successes", "成功数"))}


class Rolled(Verdict):
    """A chat line whose start is the same in both languages."""

    def __init__(self, values: Mapping[str, Outcome], start: str, end: Words = NOTHING) -> None:
        self.values = values
        self._start = start
        self._end = end

    def line(self, lang: Lang) -> str:
        return self._start + self._end[lang]


class CommonCommand(Command):
    def odds(self, question: Question) -> Chances:
        from hantei.commands.common.odds import odds  # a roll does not pay for the kernels

        return odds(self, question)


def commas(numbers: list[int]) -> str:
    return repr(numbers)[1:-1].replace(" ", "")  # twice as fast as a join of each number
