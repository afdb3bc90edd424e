"""Checks a document against the schema. msgspec finds that it is wrong; this finds where, and why."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from hantei.errors import quoted, suggestion
from hantei.gamefile import schema
from hantei.gamefile.mistakes import Mistake, at
from hantei.gamefile.schema import FORMAT, CheckSpec, GameSpec
from hantei.words import NOTHING, Words, listed

_KINDS = {
    bool: Words("true or false", "真偽（true か false）"),
    int: Words("a whole number", "整数"),
    str: Words('text in "quotes"', '"…" で囲んだ文字列'),
    list: Words("a list in [ ]", "[ ] で囲んだ一覧"),
    dict: Words("keys with values", "キーと値の組"),
}
_SAMPLES: dict[type, str] = {
    schema.Bounds: "{ min = 0, max = 6 }",
    schema.CounterSpec: '{ next = "stress + 1" }',
    schema.InputSpec: "{ default = 0 }",
    schema.PoolSpec: "{ dice = 2, sides = 6 }",
    schema.ReadingSpec: '{ sum = "face" }',
    schema.RollOnSpec: '{ when = "face == 6" }',
    schema.RowSpec: '{ when = "total >= 7", then = 1 }',
}
_BY_KEY = {
    "checks": Words(
        "Each check has a heading: [checks.NAME].", "判定ごとに [checks.名前] の見出しを書きます。"
    ),
    "choices": Words(
        "List the choices under [scales.NAME], and give that name here.",
        "選択肢は [scales.名前] の下に並べ、ここにはその名前を書きます。",
    ),
    "examples": Words(
        "Each example starts with [[examples]], in double brackets.",
        "例は1つごとに、二重かっこの [[examples]] で始めます。",
    ),
    "readings": Words(
        "A formula goes under [checks.NAME.values].", "式は [checks.名前.values] の下に書きます。"
    ),
    "scales": Words(
        'Under [scales.NAME], each word has a line: fail = "Failure".',
        '[scales.名前] の下に、fail = "失敗" のように1行に1語ずつ書きます。',
    ),
    "sides": Words(
        'For faces such as -1, 0 and 1, write sides = 3 and read them with sum = "face - 2".',
        '-1・0・1 のような目は、sides = 3 として sum = "face - 2" で読み取ります。',
    ),
    "typical": Words("Write it as [1, 5].", "[1, 5] のように書きます。"),
}
_SECTIONS: dict[str, type[msgspec.Struct]] = {"inputs": schema.InputSpec, "readings": schema.ReadingSpec}
_FIRST_LINES = Words(
    ' A game file starts with the lines format = 1 and id = "mygame".',
    'ゲームファイルは format = 1 と id = "mygame" の2行で始めます。',
)
_HOMES: list[tuple[type[msgspec.Struct], Words]] = [
    (
        CheckSpec,
        Words(
            " A check has it, right under its [checks.NAME].",
            "判定のキーなら [checks.名前] の直下に書きます。",
        ),
    ),
    (
        GameSpec,
        Words(
            " It goes at the top of the file, above any [heading].",
            "ファイルの先頭（最初の [見出し] より上）に書きます。",
        ),
    ),
]


def conform(document: Mapping[str, Any]) -> GameSpec:
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise Mistake(
            Words(
                f"This file is of format {version}, from a newer hantei. This one reads format {FORMAT}.",
                f"このファイルは新しい版の hantei の形式{version}です。この版が読めるのは形式{FORMAT}です。",
            ),
            ("format",),
        )
    try:
        return msgspec.convert(document, GameSpec)
    except msgspec.ValidationError as error:
        _find_mistake(document, msgspec.inspect.type_info(GameSpec), "")
        raise Mistake(Words.same(str(error))) from None


def _kind(shape: Any) -> type | None:
    info = msgspec.inspect
    if isinstance(shape, info.LiteralType):
        return type(shape.values[0])
    kinds: dict[type, type] = {info.BoolType: bool, info.IntType: int, info.StrType: str, info.ListType: list}
    return dict if isinstance(shape, info.DictType | info.StructType) else kinds.get(type(shape))


def _find_mistake(data: Any, shape: Any, under: str) -> None:
    """`under` is the nearest key above that is the format's own, rather than a designer's name."""
    options = getattr(shape, "types", [shape])
    shape = next((option for option in options if _kind(option) is type(data)), None)
    if shape is None:
        raise _wrong_kind(data, options, under)
    _check_bounds(data, shape)
    if isinstance(shape, msgspec.inspect.StructType):
        _check_keys(data, {field.encode_name: field for field in shape.fields})
    elif isinstance(data, dict):
        for key, item in data.items():
            with at(key):
                _find_mistake(key, shape.key_type, under)
                _find_mistake(item, shape.value_type, under)
    elif isinstance(data, list):
        for index, item in enumerate(data):
            with at(index):
                _find_mistake(item, shape.item_type, under)


def _wrong_kind(data: Any, options: list[Any], under: str) -> Mistake:
    kinds = [kind for kind in map(_kind, options) if kind]
    en, ja = ", or ".join(_KINDS[it].en for it in kinds), "、または".join(_KINDS[it].ja for it in kinds)
    if sample := _SAMPLES.get(getattr(options[0], "cls", object)):
        en, ja = f"{en}, such as {sample}", f"{sample} のような{ja}"
    given = "{ … }" if isinstance(data, dict) else quoted(json.dumps(data, ensure_ascii=False, default=str))
    advice = Words(" ", "") + _BY_KEY[under] if under in _BY_KEY else NOTHING
    return Mistake(Words(f"This must be {en}, not {given}.", f"{given} ではなく、{ja}を書きます。") + advice)


def _check_keys(data: Mapping[str, Any], fields: Mapping[str, Any]) -> None:
    for key, item in data.items():
        with at(key):
            if key not in fields:
                raise Mistake(
                    Words("This key is not known.", "このキーは使えません。") + _advice(key, item, fields)
                )
            _find_mistake(item, fields[key].type, key)
    for key, field in fields.items():
        if field.required and key not in data:
            missing = Words(f"The key '{key}' is missing.", f"キー「{key}」がありません。")
            raise Mistake(missing + _FIRST_LINES if "format" in fields else missing)


def _advice(key: str, item: Any, fields: Mapping[str, Any]) -> Words:
    """A line that is added at the end of a file falls under the last heading, wherever it was meant."""
    for section, part in _SECTIONS.items():
        if (
            section in fields
            and isinstance(item, dict)
            and item
            and item.keys() <= {*part.__struct_encode_fields__}
        ):
            heading = f"[checks.NAME.{section}]"
            return Words(
                f" It looks like one of the {section}, which go under {heading}.",
                f"{section} なら、見出し {heading.replace('NAME', '名前')} の下に書きます。",
            )
    for part, advice in _HOMES:
        if key in part.__struct_encode_fields__:
            return advice + suggestion(key, fields)
    return suggestion(key, fields)


def _check_bounds(data: Any, shape: Any) -> None:
    if isinstance(shape, msgspec.inspect.LiteralType) and data not in shape.values:
        allowed = listed(map(repr, shape.values))
        raise Mistake(Words(f"This must be one of {allowed}.", f"{allowed} のどれかを書きます。"))
    if isinstance(data, int):
        what, size, bounds = Words("This", "値"), data, ("ge", "le")
    else:
        what, size, bounds = Words("Its length", "長さ（個数）"), len(data), ("min_length", "max_length")
    least, most = (getattr(shape, bound, None) for bound in bounds)
    if least is not None and size < least:
        raise Mistake(what + Words(f" must be at least {least:,}.", f"は{least:,}以上にしてください。"))
    if most is not None and size > most:
        raise Mistake(what + Words(f" must be at most {most:,}.", f"は{most:,}以下にしてください。"))
