import pytest

from hantei.errors import LimitError, RuleError
from hantei.formula import NUMBER, YES_NO, Formula, FormulaError, Scope

SCOPE = Scope({"a": NUMBER, "能力値": NUMBER, "lucky": YES_NO, "grade": frozenset("AB")}, {})
ENV = {"a": 7, "能力値": 3, "lucky": True, "grade": "B"}


def value(text):
    return Formula.read(text).check(SCOPE).evaluate(ENV)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("a / 2", 3),
        ("-a / 2", -4),
        ("-a % 5", 3),
        ("lucky + lucky", 2),
        ("lucky if a > 1 else 5", 1),
        ("1 < a <= 7", True),
        ("not lucky or a == 7 and false", False),
        ("grade in ['A', 'B']", True),
        ("a not in [1, 能力値 + 4]", False),
        ("clamp(a, 0, 5) + min(a, 2, 9) + max(1, 2) + abs(-1)", 10),
        ("（能力値＋１）×２ ≧ ８", True),
        ("a ≠ 7", False),
        ("'A' if lucky else grade", "A"),
        ("0 if a == 7 else 1 / (a - 7)", 0),
    ],
)
def test_a_formula_has_its_value(text, expected):
    found = value(text)
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('file')",
        "a.real",
        "[1][0]",
        "(lambda: 1)()",
        "[a for a in [1]]",
        "f'{a}'",
        "(a := 1)",
        "9 ** 9",
        "1 << 9",
        "'A' * 9",
        "[1] * 9",
        "'%s' % a",
        "min(*[1, 2])",
        "min(1, 2, key=a)",
        "min",
        "env",
        "times(1, 2)",
        "None",
        "a # 1",
        "a; a",
        "",
    ],
)
def test_nothing_else_of_python_is_allowed(text):
    with pytest.raises(FormulaError):
        value(text)


@pytest.mark.parametrize("text", ["1" * 16, "99999999 * 99999999", "1+" * 300 + "1", "-" * 60 + "1"])
def test_limits(text):
    with pytest.raises(LimitError):
        value(text)


@pytest.mark.parametrize("text", ["1 / 0", "a % (a - 7)"])
def test_dividing_by_zero_is_a_refusal(text):
    with pytest.raises(RuleError):
        value(text)
