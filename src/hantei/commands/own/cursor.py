"""A place in a line. Patterns match its folded form, and messages quote it as it was typed."""

import re

from hantei.errors import CommandError, HanteiError, NotACommand, place
from hantei.typed import fold
from hantei.words import Words

_SPACES = re.compile(r"\s*")


class Cursor:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.folded = fold(typed)
        self.at = 0

    @property
    def rest(self) -> str:
        return self.folded[self.at :]

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.folded, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.at = found.end()
        return found

    def skip_spaces(self) -> None:
        self.take(_SPACES)

    def take_text(self, text: str) -> bool:
        """Step over this folded text, in either letter case, if it comes next."""
        found = self.folded[self.at : self.at + len(text)].casefold() == text.casefold()
        self.at += len(text) * found
        return found

    def mistake(self, problem: Words) -> CommandError:
        where = place(self.typed, self.at)
        return CommandError(
            Words(f"Cannot read the command {where.en}: ", f"{where.ja}を読めません。") + problem
        )

    def overrun(self, problem: Words) -> HanteiError:
        """For text that goes straight on after a command. If it goes on in kana (DQ3をやった), it is chat."""
        mistake = self.mistake(problem)
        is_chat = "ぁ" <= self.rest[:1] <= "ゖ" and "=" not in self.rest
        return NotACommand(mistake.words) if is_chat else mistake
