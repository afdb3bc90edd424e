"""A check's inputs, written the way they would be typed: by name, or in the book's notation."""

from collections.abc import Mapping, Sequence

from hantei.rules.attempt import Attempt
from hantei.rules.check import Blank, Clause, Notation
from hantei.rules.game import Procedure, Trait
from hantei.rules.inputs import USING, Given, Input
from hantei.words import Lang


def call_of(part: Procedure | Input, lang: Lang) -> str:
    """What a command in this language calls a check or an input."""
    return part.label.ja if lang == "ja" else part.name


def write_value(entry: Input, value: Given, lang: Lang) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        label = entry.scale[value].ja if entry.scale else value
        return label if lang == "ja" else value
    parts = value if isinstance(value, tuple) else (value,)
    if entry.kind == "pick":
        return ",".join(map(str, parts)) or "none"
    return ",".join(f"{part:+}" if entry.kind == "list" and part else str(part) for part in parts) or "0"


def assignment(entry: Input, value: Given, lang: Lang) -> str:
    return f"{call_of(entry, lang)}={write_value(entry, value, lang)}"


def assignments(attempt: Attempt, traits: Sequence[Trait], lang: Lang) -> list[str]:
    """`name=value` for each trait used and each input given."""
    names = ",".join(trait.name for trait in traits if trait.name.isidentifier())
    using = [f"{USING[lang == 'ja']}={names}"] if names else []
    return using + _given(attempt, lang, skipping=set())


def by_name(attempt: Attempt, traits: Sequence[Trait], lang: Lang) -> str:
    return " ".join([call_of(attempt.check, lang), *assignments(attempt, traits, lang)])


def conditions(attempt: Attempt, traits: Sequence[Trait], lang: Lang) -> str:
    """The book's notation if one fits the traits used, and else the check by name."""
    named = {trait.fills: trait for trait in traits}
    for notation in attempt.check.notations:
        if (written := _in_notation(notation, attempt, named, lang)) is not None:
            return written
    return by_name(attempt, traits, lang)


def _given(attempt: Attempt, lang: Lang, skipping: set[str]) -> list[str]:
    return [
        assignment(entry, attempt.given[name], lang)
        for name, entry in attempt.check.inputs.items()
        if name in attempt.given and name not in skipping
    ]


def _in_notation(notation: Notation, attempt: Attempt, named: Mapping[str, Trait], lang: Lang) -> str | None:
    written: set[Blank] = set()
    text = ""
    for clause in notation:
        blanks = {part for part in clause.parts if isinstance(part, Blank)}
        if any(blank.named and blank.name not in named for blank in blanks):
            if not clause.optional:
                return None
        elif not clause.optional or any(_says_something(blank, attempt) for blank in blanks - written):
            text += _filled(clause, attempt, named, lang)
            written |= blanks
    return " ".join([text, *_given(attempt, lang, {blank.name for blank in written if not blank.named})])


def _says_something(blank: Blank, attempt: Attempt) -> bool:
    return blank.named or attempt.known.get(blank.name) != attempt.check.inputs[blank.name].default


def _filled(clause: Clause, attempt: Attempt, named: Mapping[str, Trait], lang: Lang) -> str:
    def fill(blank: Blank) -> str:
        if blank.named:
            return named[blank.name].label[lang]
        return write_value(attempt.check.inputs[blank.name], attempt.known.get(blank.name, ()), lang)

    return "".join(part if isinstance(part, str) else fill(part) for part in clause.parts)
