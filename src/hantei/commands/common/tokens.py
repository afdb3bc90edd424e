"""A command cut into tokens, and where it ends and its comment begins."""

import re
from string import ascii_lowercase, ascii_uppercase

from hantei.commands.common.refusals import NearMiss, near_miss
from hantei.typed import fold
from hantei.words import Words

END = " "
"""The token after the last one."""

_CAPITALS = str.maketrans(ascii_lowercase, ascii_uppercase)
_TOKEN = re.compile(r"[0-9]+|[KD][HL]|MAX|MIN|T[YZ]|[<>=!]+|\S")

# A space ends the command, unless that would cut off something meant as part of it.
_OPERAND = r"[-+( ]*(?:[0-9{]|D[0-9])"
_GOES_ON = rf"""
    [+)\]≥≤] | [<>!]= | [-*/<>=≠@]+\ *$ | [-*/@]{_OPERAND} | [<>=≠]+(?:{_OPERAND}|\ *\?)
  | [KD][HL][0-9]+(?![A-Z])
"""
_THRESHOLD_APART = r"(?:(?<=[RU][0-9])|(?<=[RU][0-9]{2}))\ +(?=\[[<>=≥≤]*[0-9]+\])"
_COMMAND = re.compile(
    rf"\S+(?:(?:(?<=[-+*/(\[<>=≥≤≠@])\ +|\ +(?={_GOES_ON})|{_THRESHOLD_APART})\S+)*",
    re.VERBOSE,
)


def plain(line: str) -> str:
    """The line in half-width capitals, one character for one."""
    folded = fold(line)
    return folded.upper() if folded.isascii() else folded.translate(_CAPITALS)


def command_end(folded: str, start: int) -> int:
    """Where the command that begins at `start` ends."""
    found = _COMMAND.match(folded, start)
    return found.end() if found else start


class Tokens:
    """A cursor over `folded[start:end]`. `next` is the token under it, and `line` the text as typed."""

    __slots__ = ("_end", "_folded", "_start", "_tokens", "at", "line", "next")

    def __init__(self, line: str, folded: str, start: int, end: int) -> None:
        self.line, self._folded, self._start, self._end = line, folded, start, end
        self._tokens: list[str] = _TOKEN.findall(folded, start, end)
        self._tokens.append(END)
        self.at = 0
        self.next = self._tokens[0]

    def take(self) -> str:
        taken = self.next
        self.at += 1
        self.next = self._tokens[self.at]
        return taken

    def skip(self, token: str) -> bool:
        """Take the next token if it is this one."""
        return self.next == token and bool(self.take())

    def go_back(self, at: int) -> None:
        self.at, self.next = at, self._tokens[at]

    def expect(self, token: str) -> None:
        if not self.skip(token):
            raise self.mistake(Words(f"'{token}' is needed here.", f"ここには「{token}」が必要です。"))

    def finish(self) -> None:
        if self.next != END:
            raise self.mistake(
                Words(
                    "this does not belong here. Put a space before a comment.",
                    "ここには書けません。コメントの前には空白を入れてください。",
                )
            )

    def typed(self) -> str:
        """The command as typed, with an S that touches it."""
        secret = self._folded.endswith("S", 0, self._start)
        return self.line[self._start - secret : self._end]

    def mistake(self, problem: Words, at: int | None = None) -> NearMiss:
        """An error that points at token number `at`, by default the next one."""
        starts = [token.start() for token in _TOKEN.finditer(self._folded, self._start, self._end)]
        index = [*starts, self._end][self.at if at is None else at]
        return near_miss(self.line[: self._end], index, problem)
