"""Python's arguments, refused like any other bad input when they are of the wrong kind."""

from hantei.errors import CommandError, HanteiError
from hantei.words import LANGS, Lang, Words, local_lang

TEXT = Words("a string", "文字列")
PATH = Words("a string or a path", "文字列かパス")
MAPPING = Words("a dict", "辞書")
NUMBER = Words("a number", "数値")
INTEGER = Words("an integer", "整数")


def wrong_kind(
    name: str, value: object, wanted: Words, refusal: type[HanteiError] = CommandError
) -> HanteiError:
    kind = type(value).__name__
    return refusal(
        Words(
            f"{name} must be {wanted.en}, not {kind}.",
            f"{name} には{wanted.ja}を指定します（{kind} が渡されました）。",
        )
    )


def language(lang: Lang | None) -> Lang:
    """The language asked for, or else the locale's."""
    if lang is not None and lang not in LANGS:
        raise CommandError(Words("lang is 'ja' or 'en'.", "lang には ja か en を指定します。"))
    return lang or local_lang()
