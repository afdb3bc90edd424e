"""Backups. A backup is an SQLite database, whichever kind it was taken from and is restored to."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, insert, select

from hantei.storage import schema
from hantei.storage.database import Database, failures
from hantei.storage.errors import StorageError
from hantei.words import Words

_PLAY = [table for table in schema.metadata.sorted_tables if table is not schema.settings]
"""The creation key stays with its server."""


def back_up(source: Database, file: Path) -> int:
    """Write every table, as of one moment, to a new file, while play goes on. Returns how many."""
    if file.exists():
        raise StorageError(
            Words(
                f"{file} already exists. Give the backup another name.",
                f"{file} はすでにあります。別の名前を指定してください。",
            )
        )
    # The file takes its name only when it is whole.
    with _using(file), TemporaryDirectory(dir=file.parent, prefix=".hantei-") as folder:
        draft = Path(folder, "backup")
        with Database(draft) as copy:
            with failures(), copy.backend.engine.connect() as connection:
                # So that the commit puts everything in the one file, or fails.
                connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
            with failures(), source.backend.reading() as reading, copy.backend.writing() as writing:
                _copy(reading, writing)
            count = copy.count_tables()
        draft.rename(file)
    return count


def restore(file: Path, target: Database, *, replace: bool = False) -> int:
    """Add a backup's tables, all or none. Those already there are overwritten only with `replace`."""
    with _using(file), TemporaryDirectory() as folder:
        draft = _working_copy(file, Path(folder, "backup"))
        size = draft.stat().st_size
        with (
            Database(draft, create=False) as source,
            failures(),
            source.backend.reading() as reading,
            target.backend.writing() as writing,
        ):
            _check_whole(reading, size)
            ids = select(schema.tables.c.id)
            restored = set(reading.scalars(ids))
            present = restored.intersection(writing.scalars(ids))
            if present and not replace:
                raise _already_there(len(present))
            writing.execute(delete(schema.tables).where(schema.tables.c.id.in_(present)))
            _copy(reading, writing)
    return len(restored)


@contextmanager
def _using(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(
            Words(
                f"Cannot use {file}: {error.strerror}.", f"{file} を読み書きできません（{error.strerror}）。"
            )
        ) from None


def _working_copy(file: Path, draft: Path) -> Path:
    """An older backup is migrated as it opens, and the user's file must stay as it is."""
    with file.open("rb") as stream:
        if stream.read(15) != b"SQLite format 3":
            raise StorageError(
                Words(
                    f"{file} is not a backup. A table's archive (.jsonl) is imported on the front page.",
                    f"{file} はバックアップではありません。卓のアーカイブ（.jsonl）はトップページで読み込みます。",
                )
            )
    with suppress(FileNotFoundError):  # a server's own file may have its latest commits beside it
        shutil.copyfile(f"{file}-wal", f"{draft}-wal")
    return shutil.copyfile(file, draft)


def _check_whole(backup: Connection, size: int) -> None:
    """SQLite reads a last page that was cut short as if it ended in zeros."""
    cut = size % backup.exec_driver_sql("PRAGMA page_size").scalar_one()
    if cut or backup.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
        raise StorageError(
            Words(
                "The backup is damaged or cut short, so nothing was restored.",
                "バックアップが壊れているか途中で切れているため、何も復元していません。",
            )
        )


def _copy(source: Connection, target: Connection) -> None:
    for table in _PLAY:
        for rows in source.execute(select(table).execution_options(yield_per=200)).partitions():
            target.execute(insert(table), [row._asdict() for row in rows])


def _already_there(count: int) -> StorageError:
    return StorageError(
        Words(
            f"The database already has {count} of the backup's tables, so nothing was restored. "
            "Add --replace to turn them back to the backup and lose what was played since, "
            "or restore to another place with --data.",
            f"バックアップ内の卓のうち{count}卓がすでにデータベースにあるため、何も復元していません。"
            "その後の記録を捨ててバックアップの時点に戻すなら --replace を付け、"
            "別の場所に復元するなら --data を指定してください。",
        )
    )
