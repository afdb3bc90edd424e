"""Text as Japanese keyboards type it, folded to the ASCII that the parsers read."""

import re
import unicodedata

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = {
    " ": "\u3000\u00a0\t",
    "-": "‐‑‒–—―−─﹣➖",
    "*": "×✕✖",
    "+": "➕",
    "/": "÷➗",
    ",": "、､",
    "<": "〈\u2329⟨",
    ">": "〉\u232a⟩",
    "~": "〜",
    "≥": "≧",
    "≤": "≦",
}
_FOLD = _NARROW | {ord(wide): ord(plain) for plain, wides in _LOOKALIKES.items() for wide in wides}
_VOWEL_MARK_AS_MINUS = re.compile("(?<![ぁ-ヿｦ-ﾟ])[ーｰ]+")


def fold(text: str) -> str:
    """Fold full-width forms and IME dashes, one character for one, so that places carry over.

    ≧ and ≦ become ≥ and ≤, which a parser reads as >= and <=. ー after kana is part of a word and stays.
    """
    if text.isascii():
        return text.replace("\t", " ")
    return _VOWEL_MARK_AS_MINUS.sub(lambda marks: "-" * len(marks[0]), text.translate(_FOLD))


def spellings(character: str) -> str:
    """Every character that `fold` can turn into this one, itself included."""
    wide = "".join(chr(code) for code, plain in _FOLD.items() if plain == ord(character))
    return character + wide + ("ーｰ" if character == "-" else "")


def name_key(name: str) -> str:
    """The form in which two names are compared: width, letter case and spacing aside."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())
