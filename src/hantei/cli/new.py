"""`hantei new`: write a game file to start from."""

import re
from pathlib import Path

import click

from hantei.cli.options import Command, language, say
from hantei.errors import GameError, quoted, suggestion
from hantei.library import builtin_games
from hantei.library.loading import builtin_ids
from hantei.typed import name_key
from hantei.words import Words, listed
from hantei.workbench.templates import STARTER, house_rule, templates, with_id


@click.command(
    cls=Command,
    help=say("Write a game file to start from.", "説明つきのゲームファイルのひな形を作ります。"),
    examples=("new mygame.toml", "new horror.toml --from coc7", "new house.toml --from dq"),
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "source",
    metavar="NAME",
    default=STARTER,
    help=say(
        f"A template ({listed(templates())}), or a built-in game to write a house rule for.",
        f"テンプレート（{listed(templates())}）か、ハウスルールの元にする組み込みのゲーム。",
    ),
)
def new(file: Path, source: str) -> None:
    path = file if file.suffix or not file.name else file.with_suffix(".toml")
    _write(path, with_id(_text(source)[language()], _id_for(path)))
    name = f'"{path}"' if " " in str(path) else path
    click.echo(
        say(
            f"Wrote {path}. Edit it, then try:",
            f"{path} を作りました。書き換えたら、次のコマンドで試せます。",
        )
    )
    click.echo(f"  hantei test {name}\n  hantei games {name}")


def _text(source: str) -> Words:
    if template := templates().get(name_key(source)):
        return template.text
    if game_id := builtin_ids().get(name_key(source)):
        return house_rule(builtin_games()[game_id])
    raise GameError(
        Words(
            f"There is no template or game '{quoted(source)}'.",
            f"「{quoted(source)}」というテンプレートやゲームはありません。",
        )
        + suggestion(source, [*templates(), *builtin_ids().values()])
    )


def _id_for(path: Path) -> str:
    """The file's name, as far as an id can hold it, and never that of a built-in game."""
    name = re.search(r"[A-Za-z][A-Za-z0-9_-]{0,36}", path.stem)
    game_id = name[0] if name else "mygame"
    return f"my-{game_id}" if name_key(game_id) in builtin_ids() else game_id


def _write(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise GameError(
            Words(
                f"{path} already exists, and is left as it is. Choose another name.",
                f"{path} はすでにあるため、上書きしませんでした。別の名前にしてください。",
            )
        ) from None
    except OSError as error:
        raise GameError(
            Words(f"Cannot write {path}: {error.strerror}.", f"{path} に書き込めません（{error.strerror}）。")
        ) from None
