"""The fuller account of one check: clamps, dice kept and dropped, the rules that decided, stand-ins."""

from collections.abc import Iterator
from functools import partial

from hantei.explain.conditions import write_value
from hantei.explain.line import faces_text, value_text, worths_text
from hantei.rolling.checks import CheckRoll, Judgement
from hantei.rolling.pools import Throw
from hantei.rules.attempt import Attempt
from hantei.rules.check import HELP, Check, Value
from hantei.words import NOTHING, STAND_IN, Lang, Words


def account(roll: CheckRoll, lang: Lang) -> list[str]:
    judgement = roll.judgement
    attempt = judgement.attempt
    steps = [*_inputs(attempt)]
    for thrown in roll.throws:
        steps += _dice(thrown, attempt.check)
    steps += _results(judgement)
    steps += (stand_in_note(attempt.check, name) for name in judgement.stand_ins)
    return [step[lang] for step in steps]


def stand_in_note(check: Check, name: str) -> Words:
    if table := next((table for table in check.tables.values() if table.name == name), None):
        return Words(
            f"{STAND_IN.en}: the {table.label.en} ('{name}') is hantei's, not the game's.",
            f"「{STAND_IN.ja}」: {table.label.ja}（{name}）は hantei が補ったもので、原作の表ではありません。",
        )
    entry = check.inputs[name]
    return Words(
        f"{STAND_IN.en}: {name}={entry.default} is hantei's, not the game's.",
        f"「{STAND_IN.ja}」: {entry.label.ja}={entry.default} は hantei が補ったもので、原作の値ではありません。",
    )


def _inputs(attempt: Attempt) -> Iterator[Words]:
    """Each input that was added up or clamped on its way in."""
    for name, given in attempt.given.items():
        entry = attempt.check.inputs[name]
        if entry.kind not in ("number", "list") or isinstance(given, str):
            continue
        parts = given if isinstance(given, tuple) else (given,)
        whole, settled = sum(parts), attempt.known[name]
        text = write_value(entry, whole, "en")
        if len(parts) > 1:
            text = f"{' '.join(f'{part:+}' for part in parts)} = {text}"
        step = entry.label + Words.same(f": {text}")
        if whole != settled:
            yield step + _held(whole, settled, write_value(entry, settled, "en"))
        elif len(parts) > 1:
            yield step


def _held(number: int, settled: int, written: str) -> Words:
    if settled < number:
        return Words(f" → {written} (the upper limit)", f" → {written}（上限）")
    return Words(f" → {written} (the lower limit)", f" → {written}（下限）")


def _dice(thrown: Throw, check: Check) -> Iterator[Words]:
    handful, ranked = thrown.handful, thrown.ranked
    label = handful.pool.label or Words("dice", "ダイス")
    if not ranked:
        yield label + Words(": none left to roll", ": 振れるダイスがありません")
        return
    step = label + Words.same(f": {handful.count}D{handful.sides} {faces_text(thrown)}")
    if check.hidden:
        own = check.hidden.player_dice
        players, gms = (",".join(map(str, faces)) for faces in (thrown.faces[:own], thrown.faces[own:]))
        step += Words(f" (the player's {players}, the GM's {gms})", f"（プレイヤー {players}、GM {gms}）")
    yield step
    if dropped := ranked[: handful.kept.start] + ranked[handful.kept.stop :]:
        kept, rest = worths_text(ranked[handful.kept]), worths_text(dropped)
        yield Words(f"kept {kept}, dropped {rest}", f"採用 {kept}、除外 {rest}")


def _results(judgement: Judgement) -> Iterator[Words]:
    """Every labelled or public number and word that counted, as worked out, but with the counters last."""
    check, env = judgement.attempt.check, judgement.env
    public, consulted = {*check.gives.values(), HELP}, judgement.consulted()
    last = {*check.inputs, *(counter.next for counter in check.counters.values())}
    for name in sorted((*check.readings, *check.values, HELP), key=lambda name: (name in last, name != HELP)):
        part = check.values.get(name) or check.readings.get(name)
        if name not in consulted or not (name in public or (part and part.label)):
            continue
        reason = _reason(part, judgement) if isinstance(part, Value) else None
        goes_without_saying = isinstance(env[name], bool) or (
            name not in public and _fell_through(part, judgement)
        )
        if reason or not goes_without_saying:
            shown = Words.each(partial(value_text, env[name], check.scale_of(name)))
            yield check.label_of(name) + Words.same(": ") + shown + (reason or NOTHING)


def _fell_through(part: object, judgement: Judgement) -> bool:
    """Whether a value has rules, none of which applied."""
    rows = part.rows[:-1] if isinstance(part, Value) else ()
    return bool(rows) and not any(row.when and row.when.evaluate(judgement.env) for row in rows)


def _reason(value: Value, judgement: Judgement) -> Words | None:
    env = judgement.env
    row = next(row for row in value.rows if row.when is None or row.when.evaluate(env))
    reason = Words(f" ({row.why.en})", f"（{row.why.ja}）") if row.why else None
    if (unclamped := row.then.evaluate(env)) != env[value.name]:
        held = Words(f" ({unclamped} before its limit)", f"（{unclamped}を範囲内に収めました）")
        return reason + held if reason else held
    return reason
