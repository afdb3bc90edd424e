"""Mistakes in a game file, each told with the key at which it stands."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from hantei.errors import GameError, HanteiError, quoted, suggestion
from hantei.formula import is_name
from hantei.words import Words

T = TypeVar("T")
Key = tuple[str | int, ...]


class Mistake(GameError):
    """`key` is the path from the top of the file. Places in a list count from 0 here, from 1 in words."""

    def __init__(self, cause: Words, key: Key = ()) -> None:
        self.cause, self.key = cause, key
        path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{quoted(part)}" for part in key)
        super().__init__(Words.same(f"{path[1:]}: " if key else "") + cause)


@contextmanager
def at(*key: str | int) -> Iterator[None]:
    """Any refusal within is a mistake under this key."""
    try:
        yield
    except Mistake as inner:
        raise Mistake(inner.cause, key + inner.key) from None
    except HanteiError as error:
        raise Mistake(error.words, key) from None


def named(name: str, among: Mapping[str, T], what: Words) -> T:
    """The thing that a key refers to."""
    if name not in among:
        raise Mistake(
            Words(
                f"There is no {what.en} '{quoted(name)}'.", f"「{quoted(name)}」という{what.ja}はありません。"
            )
            + suggestion(name, among)
        )
    return among[name]


def check_name(name: str) -> None:
    if not is_name(name) or "__" in name:
        raise Mistake(
            Words(
                f"'{quoted(name)}' cannot be a name. Use letters, digits and _, start with a letter, "
                "and avoid words that formulas reserve, such as if, in, is, def and pass.",
                f"「{quoted(name)}」は名前に使えません。文字で始め、文字・半角数字・_ だけを使ってください。"
                "if、in、is、def、pass など式の予約語も使えません。",
            )
        )


A_SCALE = Words("scale", "尺度（scales）")
A_CHECK = Words("check", "判定（checks）")
A_VALUE = Words("value", "値（values）")
AN_INPUT = Words("input", "入力（inputs）")
