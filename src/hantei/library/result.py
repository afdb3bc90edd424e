"""A finished roll."""

from collections.abc import Sequence
from typing import Any

from hantei.chances.question import Outcome
from hantei.commands.command import Verdict
from hantei.words import Lang, Words


class Result:
    """A roll: its `dice` in the order drawn, its `values`, and its `text` for a chat.

    `secret` says that the command asked for secrecy, and `comment` is what followed it.
    """

    __slots__ = ("_verdict", "comment", "dice", "die_sides", "lang", "secret")

    def __init__(
        self,
        verdict: Verdict,
        dice: list[int],
        lang: Lang,
        die_sides: Sequence[int] = (),
        secret: bool = False,
        comment: str = "",
    ) -> None:
        self._verdict = verdict
        self.dice = dice
        self.lang = lang
        self.die_sides = die_sides
        self.secret = secret
        self.comment = comment

    @property
    def text(self) -> str:
        """One chat line, in the result's language."""
        return self._verdict.line(self.lang)

    @property
    def explanation(self) -> str:
        """The fuller account: dice kept and dropped, clamps, the rules that decided, and stand-ins."""
        return "\n".join(self._verdict.account(self.lang))

    @property
    def line(self) -> Words:
        """`text` in both languages."""
        return Words.each(self._verdict.line)

    @property
    def account(self) -> list[Words]:
        """The steps of `explanation` in both languages."""
        return [*map(Words, self._verdict.account("en"), self._verdict.account("ja"))]

    @property
    def values(self) -> dict[str, Any]:
        """What the command gives, by name. Names and words are the same in every language."""
        return {name: _plain(value) for name, value in self._verdict.values.items()}

    @property
    def stand_ins(self) -> list[str]:
        """The tables and numbers of ours, not the game's, that helped to decide it."""
        return [*self._verdict.stand_ins]

    @property
    def sides(self) -> list["Result"]:
        """With several people or repeats: each one's own dice and values."""
        return [
            Result(verdict, [*dice], self.lang, secret=self.secret) for dice, verdict in self._verdict.sides
        ]

    @property
    def success(self) -> bool:
        return self._verdict.success

    @property
    def failure(self) -> bool:
        """Not the mere lack of `success`: a roll may be neither."""
        return self._verdict.failure

    @property
    def critical(self) -> bool:
        return self._verdict.critical

    @property
    def fumble(self) -> bool:
        return self._verdict.fumble

    def as_json(self) -> dict[str, Any]:
        """What `hantei roll --json` prints."""
        data = {"text": self.text, "dice": self.dice, "values": self.values, "stand_ins": self.stand_ins}
        if sides := self.sides:
            data["sides"] = [side.as_json() for side in sides]
        return data | {"explanation": self._verdict.account(self.lang), "secret": self.secret}

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Result {self.text}>"

    def _repr_html_(self) -> str:
        from html import escape

        steps = f"<pre>{escape(self.explanation)}</pre>" if self.explanation else ""
        return f'<p style="white-space: pre-wrap"><strong>{escape(self.text)}</strong></p>{steps}'


def _plain(value: Outcome) -> object:
    return [*value] if isinstance(value, tuple) else value
