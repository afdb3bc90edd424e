"""The chat line of one check: its dice, and then what they came to."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from hantei.rolling.checks import CheckRoll, Judgement
from hantei.rolling.pools import Throw
from hantei.rules.check import FLAGS, Check
from hantei.rules.lookup import Scale
from hantei.rules.pools import Die
from hantei.words import Lang, Words

THEN = " ＞ "
STAND_IN_MARK = Words(" (stand-in)", " 「仮」")
YES, NO = Words("yes", "はい"), Words("no", "いいえ")


def value_text(value: Any, scale: Scale | None, lang: Lang) -> str:
    if isinstance(value, bool):
        return (YES if value else NO)[lang]
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return scale[value][lang] if scale else str(value)


def labelled(check: Check, name: str, value: Any, lang: Lang) -> str:
    """A value after its label: `Hits 2`, `Hit数2`."""
    joint = " " if lang == "en" else "" if type(value) is int and value >= 0 else ":"
    return check.label_of(name)[lang] + joint + value_text(value, check.scale_of(name), lang)


def faces_text(thrown: Throw, split: int | None = None) -> str:
    """`[6+2,5]`: the dice as rolled, each with any added to it. A bar stands after `split` of them."""
    dice = [*map(str, thrown.faces)]
    for place, added in thrown.added.items():
        dice[place] = "+".join(map(str, (dice[place], *added)))
    if split is None:
        return f"[{','.join(dice)}]"
    return f"[{','.join(dice[:split])}|{','.join(dice[split:])}]"


def worths_text(dice: Iterable[Die]) -> str:
    return f"[{','.join([str(worth) for worth, _ in dice])}]"


def dice_text(roll: CheckRoll, lang: Lang) -> str:
    hidden = roll.judgement.attempt.check.hidden
    pools = []
    for thrown in roll.throws:
        text, kept = faces_text(thrown, hidden.player_dice if hidden else None), thrown.handful.kept
        if kept.stop - kept.start < len(thrown.faces):
            text += "→" + worths_text(thrown.ranked[kept])
        label = thrown.handful.pool.label
        pools.append(label[lang] + text if label else text)
    return " ".join(pools)


def marked(text: str, stand_ins: Sequence[str], lang: Lang) -> str:
    return text + STAND_IN_MARK[lang] if stand_ins else text


def segments(judgement: Judgement, lang: Lang) -> list[str]:
    check, env = judgement.attempt.check, judgement.env
    said = [
        "".join(
            part if isinstance(part, str) else value_text(env[part.name], check.scale_of(part.name), lang)
            for part in phrase.parts[lang]
        )
        for phrase in check.says
        if phrase.when is None or phrase.when.evaluate(env)
    ]
    if not check.says:
        return _every_result(judgement, lang)
    if check.hidden and not any(check.hidden.hint in phrase.blanks for phrase in check.says):
        said.append(labelled(check, check.hidden.hint, env[check.hidden.hint], lang))
    return said


@lru_cache(maxsize=2048)
def conclusion(judgement: Judgement, lang: Lang) -> str:
    return marked(THEN.join(segments(judgement, lang)), judgement.stand_ins, lang)


def _every_result(judgement: Judgement, lang: Lang) -> list[str]:
    """For a check that has no `says`: each result by its label, and the verdict last."""
    check = judgement.attempt.check
    said = []
    for name, source in check.gives.items():
        value = judgement.env[source]
        if isinstance(value, bool):
            said += [check.label_of(source)[lang]] if value and name not in FLAGS else []
        else:
            said.append(labelled(check, source, value, lang))
    flags = ("critical", "fumble", "success", "failure")
    return said + [check.label_of(flag)[lang] for flag in flags if getattr(judgement, flag)]
