"""Text in both languages. A message is written where it is used, so neither half can go missing."""

import locale
import os
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

import msgspec

Lang = Literal["ja", "en"]
LANGS: tuple[Lang, ...] = ("ja", "en")


class Words(msgspec.Struct, frozen=True):
    """One text in English and Japanese. `words["ja"]` picks one."""

    en: str
    ja: str

    def __getitem__(self, lang: Lang) -> str:
        return self.ja if lang == "ja" else self.en

    def __add__(self, more: "Words") -> "Words":
        return Words(self.en + more.en, self.ja + more.ja)

    @classmethod
    def same(cls, text: str) -> "Words":
        return cls(text, text)

    @classmethod
    def each(cls, write: Callable[[Lang], str]) -> "Words":
        return cls(write("en"), write("ja"))


NOTHING = Words("", "")
STAND_IN = Words("stand-in", "仮")


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


@cache
def local_lang() -> Lang:
    """The user's language, by the POSIX variables or, on Windows, the system locale."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ja" if name.lower().startswith("ja") else "en"
