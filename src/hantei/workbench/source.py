"""Places in the text of a game file: the line of a key, and a table written in anew."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from hantei.gamefile.mistakes import Key

_TOKEN = re.compile(
    r'''#.*|"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"'''
    r"""|'''[\s\S]*?'{3,5}|'[^']*'|[][{}=,]|[^][{}=,#"'\s]+(?: \d\d:[^][{}=,#\s]+)?"""
)


class Entry(NamedTuple):
    """Where a [header], a `key = value` or an item of a list stands."""

    key: Key
    start: int
    end: int
    is_header: bool = False


def read_key(path: str) -> Key:
    """A key as messages write it: `checks.check.values.luck[3]`, where places count from 1."""
    return tuple(int(place) - 1 if place else name for place, name in re.findall(r"\[(\d+)\]|([^.[]+)", path))


class Source:
    """The entries of a text that is valid TOML. `tomllib` reads the values, but keeps no places."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [token for token in _TOKEN.finditer(text.replace("\ufeff", " ")) if token[0][0] != "#"]
        self._tokens.reverse()
        self._end = 0
        self._entries = sorted(self._document(), key=lambda entry: entry.start)

    def line_of(self, key: Key) -> int | None:
        """The line of a key or, if the file lacks it, of the nearest key that it would stand under."""

        def shared(entry: Entry) -> int:
            return len([*takewhile(lambda pair: pair[0] == pair[1], zip(entry.key, key, strict=False))])

        nearest = max(self._entries, key=lambda it: (shared(it), shared(it) == len(it.key)), default=None)
        return self._text.count("\n", 0, nearest.start) + 1 if nearest and shared(nearest) else None

    def with_grid(self, name: str, grid: Sequence[Sequence[str]], was_stand_in: bool) -> str:
        """The text with a table's `grid` replaced or added, and without what was said of a stand-in."""
        table, text = ("tables", name), self._text
        rows = "".join(f"  {json.dumps(row, ensure_ascii=False)},\n" for row in grid)
        written = f"grid = [\n{rows}]\n"
        header = next((it for it in self._entries if it.is_header and it.key == table), None)
        if header is None:
            return f"{text.rstrip()}\n\n[tables.{json.dumps(name, ensure_ascii=False)}]\n{written}"
        dropped = ("grid", "stand_in", "about") if was_stand_in else ("grid",)
        at = self._next_line(header)
        kept = [text[:at], written]
        for entry in self._entries:
            if entry.start >= at and entry.key[:2] == table and entry.key[2] in dropped:
                kept.append(text[at : entry.start])
                at = self._next_line(entry)
        return "".join([*kept, text[at:]])

    def _next_line(self, entry: Entry) -> int:
        return self._text.find("\n", entry.end) + 1 or len(self._text)

    def _document(self) -> Iterator[Entry]:
        section: Key = ()
        last_items: dict[Key, int] = {}
        while self._tokens:
            start = self._tokens[-1].start()
            if not self._take("["):
                yield from self._value(section + self._key("="), start)
                continue
            is_item, section = self._take("["), ()
            *outer, last = self._key("]")
            for part in outer:
                section += (part,)
                section += (last_items[section],) if section in last_items else ()
            section += (last,)
            if is_item and self._take("]"):
                last_items[section] = last_items.get(section, -1) + 1
                section += (last_items[section],)
            yield Entry(section, start, self._end, is_header=True)

    def _value(self, key: Key, start: int) -> Iterator[Entry]:
        self._end = (token := self._tokens.pop()).end()
        if closing := {"[": "]", "{": "}"}.get(token[0]):
            place = 0
            while not self._take(closing):
                inner = self._tokens[-1].start()
                yield from self._value(key + ((place,) if closing == "]" else self._key("=")), inner)
                place += self._take(",")
        yield Entry(key, start, self._end)

    def _key(self, until: str) -> Key:
        written = ""
        while not self._take(until):
            written += self._tokens.pop()[0]
        key: Key = ()
        nested = tomllib.loads(f"{written}=0")
        while nested:
            ((part, nested),) = nested.items()
            key += (part,)
        return key

    def _take(self, sign: str) -> bool:
        if is_next := self._tokens[-1][0] == sign:
            self._end = self._tokens.pop().end()
        return is_next
