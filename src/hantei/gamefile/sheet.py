"""The character sheet, from its keys in the file."""

from collections.abc import Iterable, Mapping

from hantei.gamefile.mistakes import AN_INPUT, Mistake, at, named
from hantei.gamefile.schema import KindSpec, SectionSpec, words, words_if_any
from hantei.rules.check import Check
from hantei.rules.game import Section, Trait
from hantei.typed import name_key
from hantei.words import Words


def build_sheet(specs: Mapping[str, SectionSpec], checks: Iterable[Check]) -> dict[str, Section]:
    inputs = {
        name: entry
        for check in reversed([*checks])
        for name, entry in check.inputs.items()
        if entry.kind in ("number", "list") and not entry.is_ruling and name not in check.counters
    }
    sheet: dict[str, Section] = {}
    taken: set[str] = set()
    for name, spec in specs.items():
        with at(name):
            entry = named(name, inputs, AN_INPUT)
            above = {trait.name: trait for section in sheet.values() for trait in section.traits.values()}
            traits = [
                trait for kind in (KindSpec(spec.names), *spec.kinds) for trait in _traits(name, kind, above)
            ]
            for trait in traits:
                keys = {name_key(trait.label.ja), name_key(trait.label.en)}
                if keys & taken:
                    raise Mistake(
                        Words(
                            f"'{trait.name}' is on the sheet twice.",
                            f"「{trait.name}」がシートに2回あります。",
                        )
                    )
                taken |= keys
        label = entry.label if spec.label is None else words(spec.label)
        sheet[name] = Section(entry, label, {trait.name: trait for trait in traits}, spec.open)
    return sheet


def _traits(fills: str, kind: KindSpec, above: Mapping[str, Trait]) -> list[Trait]:
    under = None if kind.under is None else named(kind.under, above, Words("name above", "シートの項目"))
    english = kind.names if isinstance(kind.names, dict) else {}
    return [
        Trait(name, Words(english.get(name, name), name), fills, words_if_any(kind.label), under)
        for name in kind.names
    ]
