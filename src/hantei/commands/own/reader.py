"""Reads a line as one of a game's own commands."""

import re
from collections.abc import Iterator
from functools import partial

from hantei.commands import common
from hantei.commands.command import Request
from hantei.commands.own.comment import ANY_ASSIGNMENT, check_comment
from hantei.commands.own.cursor import Cursor
from hantei.commands.own.notation import Reading, opening, read_notation
from hantei.commands.own.prepare import prepare
from hantei.commands.own.side_text import ASSIGNMENT, JOINT, SideText
from hantei.commands.own.sides import accepted, known_traits
from hantei.errors import CommandError, NotACommand, quoted, suggestion
from hantei.rules.game import Character, Procedure, Rules, calls_of
from hantei.rules.groups import Assist, Rivalry
from hantei.rules.inputs import USING
from hantei.typed import fold, name_key
from hantei.words import NOTHING, Words

_WORD = re.compile(r"\S+")


class Reader:
    """Reads every line for one game: its own commands first, and then the common ones."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        procedures = rules.procedures.values()
        self.calls = {name_key(call): procedure for procedure in procedures for call in calls_of(procedure)}
        terse = [(procedure.terse, procedure) for procedure in procedures if procedure.terse]
        self._terse = sorted(terse, key=lambda pair: -len(pair[0]))
        self._notations = [(it, check) for check in rules.checks.values() for it in check.notations]
        self._input_keys = {
            key for it in procedures for leads in (True, False) for key in accepted(it, leads)
        }

    def read(self, text: str, character: Character | None = None) -> Request:
        """`character` belongs to the first side."""
        if not self.calls:
            return common.read(text)
        try:
            return common.read(text, partial(self._own, character=character))
        except NotACommand:
            self._refuse_misspelt_call(text)
            raise

    def starts(self) -> Iterator[str]:
        """All that one of the game's own commands can begin with."""
        yield from (call for procedure in self._rules.procedures.values() for call in calls_of(procedure))
        yield from (terse for terse, _ in self._terse)
        yield from (opening(notation) for notation, _ in self._notations)

    def asks_for_secrecy(self, text: str) -> bool:
        hidden = [check for check in self._rules.checks.values() if check.hidden]
        starts = (start for check in hidden for start in (*calls_of(check), check.terse) if start)
        return common.asks_for_secrecy(text, starts)

    def _own(self, text: str, character: Character | None) -> Request | None:
        cursor = Cursor(text)
        word = cursor.take(_WORD)
        if word and (procedure := self.calls.get(name_key(word[0]))):
            return self._finish(procedure, cursor, self._side_text(procedure), character)
        cursor.at = 0
        return self._read_terse(cursor, character) or self._read_notation(cursor, character)

    def _side_text(self, procedure: Procedure, leads: bool = True) -> SideText:
        return SideText(procedure, leads, known_traits(self._rules))

    def _read_terse(self, cursor: Cursor, character: Character | None) -> Request | None:
        for terse, procedure in self._terse:
            if cursor.take_text(terse):
                first = self._side_text(procedure)
                if first.read_terse(cursor) or not cursor.rest[:1].strip():
                    return self._finish(procedure, cursor, first, character, terse=True)
                cursor.at = 0
        return None

    def _read_notation(self, cursor: Cursor, character: Character | None) -> Request | None:
        readings = [
            (read_notation(notation, check, cursor), check)
            for notation, check in self._notations
            if cursor.folded.startswith(opening(notation))
        ]
        if not readings:
            return None
        reading, check = max(readings, key=lambda pair: (pair[0].whole, pair[0].end))
        cursor.at = reading.end
        if not self._is_meant(reading, cursor, character):
            return None
        if not reading.whole or cursor.rest[:1].strip():
            raise cursor.overrun(
                Words(
                    "this does not fit the game's notation. Put a space before inputs or a comment.",
                    "このゲームの表記に合いません。入力やコメントの前には空白を入れてください。",
                )
            )
        first = self._side_text(check)
        for blank, text in reading.found:
            if blank.named:
                first.use_as(check.inputs[blank.name], text)
            else:
                first.put(check.inputs[blank.name], text)
        return self._finish(check, cursor, first, character)

    def _is_meant(self, reading: Reading, cursor: Cursor, character: Character | None) -> bool:
        """Whether brackets hold the game's notation, rather than chat such as `<sigh>` or `{HP}`."""
        names = [name_key(text) for blank, text in reading.found if blank.named]
        known = {*known_traits(self._rules)}
        known |= {
            name_key(name) for it in (character or {}).values() if not isinstance(it, int) for name in it
        }
        if any(name in known for name in names):
            return reading.whole or "=" in cursor.folded
        return reading.whole and (not names or len(reading.found) > 1 or bool(cursor.peek(ASSIGNMENT)))

    def _finish(
        self,
        procedure: Procedure,
        cursor: Cursor,
        first: SideText,
        character: Character | None,
        terse: bool = False,
    ) -> Request:
        sides = [first]
        while True:
            if terse and not sides[-1].inputs:
                cursor.skip_spaces()
                sides[-1].read_terse(cursor)
            sides[-1].read_named(cursor)
            if not self._take_joint(procedure, cursor):
                break
            sides.append(self._side_text(procedure, leads=False))
        cursor.skip_spaces()
        check_comment(procedure, cursor)
        comment = cursor.typed[cursor.at :]
        given = [side.side(character if side is first else None) for side in sides]
        try:
            command = prepare(self._rules, procedure, given)
        except CommandError as error:
            # "check this out" is chat, though it starts with a check's name.
            is_chat = comment and not first.inputs and not first.using and len(sides) == 1
            raise (NotACommand(error.words) if is_chat else error) from None
        return Request(command, command.is_secret, comment)

    def _take_joint(self, procedure: Procedure, cursor: Cursor) -> bool:
        joint = cursor.peek(JOINT)
        if joint is None:
            return False
        kind = Rivalry if joint[1] else Assist
        if isinstance(procedure, kind):
            cursor.at = joint.end()
            return True
        if not re.search(r"[0-9=]", cursor.folded[joint.end() :]):
            return False  # "check ability=3 with a rope"
        cursor.skip_spaces()
        groups = [it for it in self._rules.procedures.values() if isinstance(it, kind)]
        advice = (
            Words(f" Start with '{groups[0].name}'.", f"「{groups[0].label.ja}」で始めてください。")
            if groups
            else NOTHING
        )
        raise cursor.mistake(
            Words(
                f"{procedure.name} takes no '{joint[0].strip()}'.",
                f"{procedure.label.ja}に「{joint[0].strip()}」は使えません。",
            )
            + advice
        )

    def _refuse_misspelt_call(self, text: str) -> None:
        """A line that sets one of the game's inputs was meant as a command."""
        folded = fold(text).strip()
        assigned = ANY_ASSIGNMENT.search(folded)
        if not assigned or len(folded[: assigned.start()].split()) > 2:
            return
        name = name_key(assigned[1])
        run_together = (name.removeprefix(call) for call in self.calls)
        if name in USING or not self._input_keys.isdisjoint(run_together) or name in self._input_keys:
            raise CommandError(self._no_call(text.split()[0])) from None

    def _no_call(self, word: str) -> Words:
        key = name_key(word)
        call = max((call for call in self.calls if key.startswith(call)), key=len, default="")
        if call and key.removeprefix(call).partition("=")[0] in self._input_keys:
            return Words(f"Put a space after '{call}'.", f"「{call}」の後に空白を入れてください。")
        calls = [it.name if word.isascii() else it.label.ja for it in self._rules.procedures.values()]
        return Words(
            f"'{quoted(word)}' is not a check of this game.",
            f"「{quoted(word)}」はこのゲームの判定ではありません。",
        ) + suggestion(word, calls)
