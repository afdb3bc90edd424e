"""`hantei restore`."""

from pathlib import Path

import click

from hantei.cli import options
from hantei.cli.options import say
from hantei.cli.places import open_database, place_options


@click.command(
    cls=options.Command,
    short_help=say("Bring tables back from a backup.", "バックアップから卓を復元します。"),
    help=say(
        "Add the tables in a backup FILE to the database, with everyone's links. Other tables stay as they are.",
        "バックアップ FILE の卓をデータベースに復元します。参加者のリンクもそのまま使えます。ほかの卓は変わりません。",
    ),
    examples=("restore campaign.db", "restore campaign.db --replace"),
)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--replace",
    is_flag=True,
    help=say(
        "Turn tables that are already there back to the backup. What was played since is lost.",
        "すでにある卓をバックアップの時点に戻します。その後の記録は失われます。",
    ),
)
@place_options
def restore(file: Path, replace: bool, folder: Path | None, url: str | None) -> None:
    from hantei.storage import backup

    with open_database(folder, url) as database:
        count = backup.restore(file, database, replace=replace)
    click.echo(say(f"Tables restored to {database}: {count}", f"{count}卓を {database} に復元しました。"))
