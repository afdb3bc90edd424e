"""Formula text to a tree. Python's parser reads it, and all but a short list of forms is refused."""

import ast
import keyword
import re
import unicodedata

from hantei import limits
from hantei.errors import HanteiError, quoted
from hantei.typed import fold
from hantei.words import Words

FUNCTIONS = ("min", "max", "abs", "clamp")
CONSTANTS = {"true": True, "false": False}

_ALLOWED = (
    *(ast.Name, ast.Constant, ast.Call, ast.IfExp, ast.List, ast.Tuple, ast.Load),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Mod),
    *(ast.UnaryOp, ast.UAdd, ast.USub, ast.Not, ast.BoolOp, ast.And, ast.Or),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "\n": " ", "‘": "'", "’": "'"})
# Python would read these as a comment, an escape, or a number with a warning of its own.
_FOREIGN = re.compile(r"[#\\\x00-\x08\ud800-\udfff]|(?<!\w)\d+[^\W\d]")
_WORDS = re.compile(r"""'[^'\\]*'|"[^"\\]*\"""")
_DICE = re.compile(r"(?<!\w)\d+[dD]\d")
A_CHOICE = Words("A choice is 'a if condition else b'.", "場合分けは「a if 条件 else b」と書きます。")
_ADVICE = [
    (r"^$", Words("Write a formula between the quotes.", "引用符の間に式を書いてください。")),
    (r"^=", Words("A formula starts with no =.", "式の先頭に = は要りません。")),
    (
        r"^[<>!]",
        Words("Say what is compared, as in face >= 5.", "face >= 5 のように、比べるものも書きます。"),
    ),
    (r"<>", Words("For 'is not', write !=.", "「等しくない」は != と書きます。")),
    (r"\d(?:\.\.|~)-?\d", Words("A range is 3 <= a <= 5.", "範囲は 3 <= a <= 5 のように書きます。")),
    (r"[「『“]", Words("A word goes in 'single quotes'.", "語は '…' で囲みます。")),
    (r" [xX] ", Words("To multiply, write *.", "かけ算は * と書きます。")),
    (r"(?<![<>=!])=(?!=)", Words("To compare, write ==, <= or >=.", "比較は ==、<=、>= と書きます。")),
    (
        r"&&|\|\||!(?!=)|\b(?:AND|OR|NOT)\b|かつ|または",
        Words("Join conditions with and, or, not.", "条件は and、or、not でつなぎます。"),
    ),
    (r"\b(?:if|IF)\b|\?", A_CHOICE),
    ("", Words("Check its brackets and operators.", "かっこと演算子を確認してください。")),
]


class FormulaError(HanteiError):
    """A formula has a mistake."""


def is_name(name: str) -> bool:
    """Whether a formula could refer to something called this."""
    return (
        name.isidentifier()
        and unicodedata.is_normalized("NFKC", name)
        and fold(name) == name
        and not keyword.iskeyword(name)
        and name not in CONSTANTS
    )


def table_key(name: str) -> str:
    """Where a table stands among a formula's names. No input or value can be called this."""
    return f"{name}()"


def parse(text: str) -> ast.expr:
    limits.FORMULA_LENGTH.check(len(text))
    plain = fold(text).translate(_SIGNS).strip()
    if _DICE.search(_WORDS.sub("''", plain)):
        raise FormulaError(
            Words(
                "A formula rolls no dice. Put them in the check's pool, and use a reading of it here.",
                "式の中ではダイスを振れません。ダイスは pool に書き、readings で読み取った値をここで使います。",
            )
        )
    if foreign := _FOREIGN.search(_WORDS.sub("''", plain)):
        raise _not_allowed(foreign[0])
    try:
        tree = ast.parse(plain, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise _unreadable(plain) from None
    _screen(tree, tree, 0)
    return tree


def _screen(node: ast.AST, within: ast.expr, depth: int) -> None:
    limits.FORMULA_DEPTH.check(depth)
    within = node if isinstance(node, ast.expr) else within
    if not isinstance(node, _ALLOWED):
        raise _not_allowed(ast.unparse(within))
    if isinstance(node, ast.Constant):
        if type(node.value) not in (int, bool, str):
            raise _not_allowed(ast.unparse(node))
        if isinstance(node.value, int) and node.value > limits.LARGEST_NUMBER:
            raise limits.DIGITS.error()
    for child in ast.iter_child_nodes(node):
        _screen(child, within, depth + 1)


def _not_allowed(part: str) -> FormulaError:
    return FormulaError(
        Words(
            f"A formula cannot hold '{quoted(part)}'. It has whole numbers, names, 'words', "
            "+ - * / %, comparisons, and, or, not, and 'a if condition else b'.",
            f"式に「{quoted(part)}」は書けません。使えるのは整数、名前、'語'、+ - * / %、比較、"
            "and・or・not、「a if 条件 else b」です。",
        )
    )


def _unreadable(text: str) -> FormulaError:
    advice = next(advice for sign, advice in _ADVICE if re.search(sign, text))
    return FormulaError(
        Words(f"The formula '{quoted(text)}' cannot be read. ", f"式「{quoted(text)}」を読めません。")
        + advice
    )
