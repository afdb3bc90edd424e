"""Who sits at a table, and what it plays by: its settings, its rules and its random tables."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from hantei.commands.common.random_table import read_random_table
from hantei.errors import quoted
from hantei.explain.line import value_text
from hantei.library import Game, uploaded_game
from hantei.table import actions as act
from hantei.table import bounds
from hantei.table.counters import for_game
from hantei.table.errors import BadAction, Conflict, NotFound
from hantei.table.events import Gone
from hantei.table.state import RandomTable, State
from hantei.table.turn import Turn, joined
from hantei.typed import name_key
from hantei.words import Words

_SWITCHES = {
    "free_rolling": Words("Checks without approval", "承諾なしの判定"),
    "entered_dice": Words("Entered dice", "出目の手入力"),
}


def rename(turn: Turn, action: act.Rename) -> None:
    name = bounds.clean_name(action.name)
    words = Words(f"Is now called {name}", f"名前を「{name}」に変更")
    turn.emit("renamed", words, member=replace(turn.actor, name=name))


def remove_member(turn: Turn, action: act.RemoveMember) -> None:
    member = turn.member(action.member)
    if member.is_gm:
        raise Conflict(Words("The GM cannot be removed.", "GMは退席させられません。"))
    words = Words(f"Removed {member.name} from the table", f"{member.name}を退席させました")
    turn.emit("removed", words, gone=Gone(member=member.id))


def configure(turn: Turn, action: act.Configure) -> None:
    settings, told = turn.state.settings, []
    if action.name is not None:
        settings = replace(settings, name=bounds.clean_name(action.name))
        told.append(Words(f"Table name: {settings.name}", f"卓名：{settings.name}"))
    for switch, label in _SWITCHES.items():
        if (allowed := getattr(action, switch)) is not None:
            settings = replace(settings, **{switch: allowed})
            told.append(
                label + (Words(": allowed", "：許可") if allowed else Words(": not allowed", "：不許可"))
            )
    turn.emit("configured", joined(told, " / "), settings=settings)


def replace_table(turn: Turn, action: act.ReplaceTable) -> None:
    if action.text and action.file:
        raise BadAction(
            Words("Give either 'text' or 'file'.", "text と file はどちらか一方だけ指定してください。")
        )
    game = turn.game.with_table(action.name, action.file or action.text)
    label = game.table(action.name).label
    _play_by(turn, game, Words(f"Replaced the {label.en}", f"「{label.ja}」を差し替えました"))


def set_rulings(turn: Turn, action: act.SetRulings) -> None:
    game, told = turn.game.with_rulings(action.rulings), []
    for name, ruling in game.rules.rulings.items():
        if (setting := ruling.setting) and name in action.rulings:
            shown = Words.each(partial(value_text, setting.default, setting.scale))
            told.append(setting.label + Words.same(" = ") + shown)
    _play_by(turn, game, Words("Rulings: ", "裁定：") + joined(told, ", "))


def change_game(turn: Turn, action: act.ChangeGame, games: Mapping[str, Game]) -> None:
    game = uploaded_game(action.text, games)
    name = game.rules.name
    _play_by(turn, game, Words(f"Changed the game to {name.en}", f"ゲームを「{name.ja}」に変更しました"))


def _play_by(turn: Turn, game: Game, words: Words) -> None:
    if any(card.stage in ("hinting", "rolling") for card in turn.state.cards.values()):
        raise Conflict(
            Words(
                "A check is waiting for its dice. Finish or cancel it before you change the rules.",
                "ダイスを待っている判定があります。ルールを変える前に、終えるか中止してください。",
            )
        )
    turn.game = game
    settings = replace(turn.state.settings, game=game.rules.id, rules=game.fingerprint)
    counters = [new for old in turn.state.counters.values() if (new := for_game(old, game.rules)) != old]
    turn.emit("rules", words, settings=settings, counters=counters)


def random_table(state: State, table_id: int) -> RandomTable:
    if table_id not in state.random_tables:
        raise NotFound(Words("There is no such random table.", "そのオリジナル表はありません。"))
    return state.random_tables[table_id]


def random_table_called(state: State, name: str) -> RandomTable | None:
    key = name_key(name)
    return next((table for table in state.random_tables.values() if name_key(table.name) == key), None)


def save_random_table(turn: Turn, action: act.SaveRandomTable) -> None:
    table_id = random_table(turn.state, action.random_table).id if action.random_table else turn.seq
    name = bounds.clean_name(read_random_table(action.text).title)
    if (other := random_table_called(turn.state, name)) and other.id != table_id:
        raise Conflict(
            Words(
                f"There is already a random table called '{quoted(name)}'.",
                f"「{quoted(name)}」という名前のオリジナル表はすでにあります。",
            )
        )
    words = Words(f"Saved the random table {name}", f"オリジナル表「{name}」を保存")
    turn.emit("random_table", words, random_table=RandomTable(table_id, name, action.text))


def remove_random_table(turn: Turn, action: act.RemoveRandomTable) -> None:
    table = random_table(turn.state, action.random_table)
    words = Words(f"Removed the random table {table.name}", f"オリジナル表「{table.name}」を削除")
    turn.emit("random_table", words, gone=Gone(random_table=table.id))
