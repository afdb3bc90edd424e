"""All that differs between SQLite and PostgreSQL: connecting, beginning and waking other processes."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, OperationalError

from hantei.storage.errors import StorageError
from hantei.words import Words

WAIT_SECONDS = 10
"""How long to wait for a lock or a connection before giving up."""
CONNECTIONS = 8


class Backend(ABC):
    engine: Engine

    @abstractmethod
    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction that sees the database as of one moment."""

    @abstractmethod
    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends."""

    @abstractmethod
    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """A writing transaction that only one process has at a time."""

    @abstractmethod
    def announce(self, connection: Connection, table_id: str) -> None:
        """Tell other processes, at the commit, that a table has changed."""

    @abstractmethod
    def listen(self, wake: Callable[[str], None], stop: threading.Event) -> None:
        """Pass on announcements until stopped. Some may be missed: they only save waiting for a poll."""


class SQLite(Backend):
    def __init__(self, path: Path, create: bool) -> None:
        if not create:
            path.stat()
        # The file holds every table's secrets, and SQLite gives its journal the same permissions.
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
            pool_size=CONNECTIONS,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", self._prepare)
        # SQLite's own wait for the write lock sleeps in growing steps; a queue is far quicker.
        self._turn = threading.Lock()

    @staticmethod
    def _prepare(connection: Any, _: object) -> None:
        for setting in ("foreign_keys=ON", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {setting}")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._turn, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.writing() as connection:
            yield connection
        # Only now, so that a database that was refused stays untouched.
        deadline = time.monotonic() + WAIT_SECONDS
        with self.engine.connect() as connection:
            while True:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                    return
                except OperationalError:
                    # For this one statement SQLite does not wait for another process that is starting.
                    if time.monotonic() > deadline:
                        raise
                    time.sleep(0.05)

    def announce(self, connection: Connection, table_id: str) -> None:
        """SQLite has no announcements."""

    def listen(self, wake: Callable[[str], None], stop: threading.Event) -> None:
        """SQLite has no announcements."""


class PostgreSQL(Backend):
    def __init__(self, url: URL) -> None:
        try:
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                connect_args={"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": WAIT_SECONDS * 1000},
                pool_size=CONNECTIONS,
                pool_pre_ping=True,
                hide_parameters=True,
            )
        except ImportError:
            raise StorageError(
                Words(
                    'PostgreSQL needs an extra. In hantei\'s folder, run: pip install ".[postgresql]"',
                    "PostgreSQL を使うには追加のインストールが必要です。"
                    'hantei のフォルダーで pip install ".[postgresql]" を実行してください。',
                )
            ) from None
        event.listen(self.engine, "connect", self._prepare)

    @staticmethod
    def _prepare(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
        # A process that vanishes in mid-write must not keep its table locked for the others.
        connection.execute("SET idle_in_transaction_session_timeout = '60s'")
        connection.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            yield connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.writing() as connection:
            connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('hantei'))"))
            yield connection

    def announce(self, connection: Connection, table_id: str) -> None:
        connection.execute(text("SELECT pg_notify('hantei', :id)"), {"id": table_id})

    def listen(self, wake: Callable[[str], None], stop: threading.Event) -> None:
        import psycopg

        _, address = self.engine.dialect.create_connect_args(self.engine.url)
        while not stop.is_set():
            try:
                with psycopg.connect(**{"connect_timeout": WAIT_SECONDS, **address}) as connection:
                    connection.execute("LISTEN hantei")
                    connection.commit()
                    while not stop.is_set():
                        for notice in connection.notifies(timeout=0.5):
                            wake(notice.payload)
            except psycopg.Error:
                stop.wait(1)


def backend(place: Path | str, create: bool) -> Backend:
    """The backend for an SQLite file, or for a database's URL."""
    if isinstance(place, Path):
        return SQLite(place, create)
    try:
        url = make_url(place)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return PostgreSQL(url)
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return SQLite(Path(str(url.database)), create)
    raise StorageError(
        Words(
            "A database URL looks like postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE.",
            "データベースの URL は postgresql://ユーザー:パスワード@ホスト/名前 か "
            "sqlite:///ファイル の形で指定してください。",
        )
    )
