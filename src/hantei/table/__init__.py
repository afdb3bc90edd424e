"""The play table, with no I/O: actions become events, events a state, and each viewer gets a view."""

from hantei.table.characters import copy_character
from hantei.table.deciding import Decision, decide, join, open_table
from hantei.table.export import export_log
from hantei.table.fold import apply
from hantei.table.questions import card_question, preview
from hantei.table.viewing import view_event, view_table

__all__ = [
    "Decision",
    "apply",
    "card_question",
    "copy_character",
    "decide",
    "export_log",
    "join",
    "open_table",
    "preview",
    "view_event",
    "view_table",
]
