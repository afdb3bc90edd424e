"""Tells a designer who has never heard of TOML what is wrong with a line of it."""

import re

from hantei.errors import GameError, quoted
from hantei.words import Words

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_WIDE_SIGN = re.compile("[\u3000、。「」“”‘’−！-～]")
_JAPANESE = re.compile(r"\w*?[^\W\x00-\x7f]\w*")
_VALUE = re.compile(r"[^,\]}#]*")

# By how tomllib's message starts and, where that is not enough, what stands at the place that it names.
_SLIPS = [
    (
        "Cannot declare",
        "",
        Words(
            "This heading has been started already. Move the lines under it up to the first one.",
            "この見出しはすでに上にあります。この下の行を、最初の見出しの下に移してください。",
        ),
    ),
    (
        "Cannot|Duplicate",
        "",
        Words(
            "This key has been given already. Give each key once, and all of a { } on one line.",
            "このキーはすでに書かれています。同じキーは1回だけ書き、{ } の中身はその行にまとめてください。",
        ),
    ),
    (
        "Unescaped|Invalid hex|Escaped",
        "",
        Words('Within "…", write \\ twice: \\\\.', '"…" の中の \\ は、\\\\ と2つ重ねて書きます。'),
    ),
    (
        r"Illegal character|Found invalid|Unterminated|Expected \"",
        "",
        Words(
            'A quote is never closed. Close it on its line, or put """ around a text of several lines.',
            '引用符が閉じていません。同じ行で閉じるか、複数行の文なら """ で囲んでください。',
        ),
    ),
    (
        "Unclosed array",
        "",
        Words(
            "Before this, a list lacks a comma after an item, or its closing ].",
            "この手前で、一覧の項目の後の「,」か、最後の「]」が抜けています。",
        ),
    ),
    (
        "Invalid initial|Unclosed inline",
        "$|#",
        Words("A { must be closed by } on the same line.", "「{」は同じ行の「}」で閉じてください。"),
    ),
    ("Invalid initial", "}", Words("Take out the comma before }.", "「}」の直前の「,」を消してください。")),
    (
        "Unclosed inline",
        "",
        Words(
            'Within { }, put a comma between keys, and a whole formula in "quotes".',
            '{ } の中ではキーの間に「,」を入れ、式は全体を "…" で囲みます。',
        ),
    ),
    (
        "Expected newline",
        "",
        Words(
            "Something follows the value. Put a whole formula in \"quotes\", and a word within it in 'these'.",
            "値の後に続きがあります。式は全体を \"…\" で囲み、その中の語は '…' で囲みます。",
        ),
    ),
    (
        r"Expected '\]",
        "",
        Words(
            "A heading is written [checks.check], with no spaces and a closing ].",
            "見出しは [checks.check] のように、空白を入れずに書いて「]」で閉じます。",
        ),
    ),
    (
        "Invalid value",
        r"(?i:true|false|yes|no)\b",
        Words(
            "Yes and no are true and false, in small letters.", "真偽は小文字の true か false で書きます。"
        ),
    ),
    (
        "Invalid value",
        r"$|[#,\]}]",
        Words("A value, or the ] that ends a list, is missing.", "値か、一覧を閉じる「]」がありません。"),
    ),
]
_OTHERWISE = Words(
    "A line is a [heading], a # note, or key = value, with no space within the key.",
    "各行は [見出し]、# で始まるメモ、「キー = 値」のどれかです。キーに空白は使えません。",
)


class NotToml(GameError):
    """`line` counts from 1."""

    def __init__(self, words: Words, line: int) -> None:
        super().__init__(words)
        self.line = line


def not_toml(text: str, message: str) -> NotToml:
    """The refusal of a text, from what tomllib said of it."""
    lines = text.rstrip().split("\n")
    place = _PLACE.fullmatch(message)
    number = min(int(place[2]) if place and place[2] else len(lines), len(lines))
    line = lines[number - 1]
    rest = line[int(place[3]) - 1 :] if place and place[3] else ""
    shown = quoted(line.strip())
    start = Words(f"Line {number} ({shown}) cannot be read. ", f"{number}行目（{shown}）を読めません。")
    return NotToml(start + _advice(message, line[:1000], rest[:1000].strip(" \t")), number)


def _advice(message: str, line: str, rest: str) -> Words:
    if wide := _WIDE_SIGN.match(rest):
        sign = Words("space", "空白") if wide[0].isspace() else Words(f"'{wide[0]}'", f"「{wide[0]}」")
        return Words(
            f"It has a full-width {sign.en}; outside quotes, use the half-width one.",
            f"全角の{sign.ja}があります。引用符の外では半角で書いてください。",
        )
    is_key = _JAPANESE.match(rest) and not message.startswith(
        ("Invalid value", "Expected newline", "Unclosed")
    )
    if is_key and re.search(r"[=\]]", line) and (key := _JAPANESE.search(_QUOTED.sub("", line))):
        name = quoted(key[0])
        return Words(f'Put it in quotes: "{name}".', f'日本語のキーは "{name}" のように引用符で囲みます。')
    for start, here, advice in _SLIPS:
        if re.match(start, message) and re.match(here, rest):
            return advice
    if message.startswith("Invalid value") and (value := _VALUE.match(rest)):
        name = quoted(value[0].strip())
        return Words(
            f'A text or a formula goes in quotes: "{name}".',
            f'文字列や式は "{name}" のように引用符で囲みます。',
        )
    return _OTHERWISE
