"""The tables of one server process: the way in for the web."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from anyio.to_thread import run_sync

from hantei.library import Game
from hantei.service import archive, importing, log
from hantei.service.access import Bearer
from hantei.service.acting import Acting, Done
from hantei.service.hub import Hub
from hantei.service.quotas import Meter
from hantei.service.seating import Opened
from hantei.service.shelf import Shelf, Table
from hantei.service.workers import Workers
from hantei.storage.database import Database
from hantei.table.actions import Action
from hantei.table.state import Member

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Tables:
    """`run` calls a function of `seating` or `log` in a thread. `write` does so in the table's turn."""

    def __init__(self, database: Database, games: Mapping[str, Game], meter: Meter) -> None:
        self.shelf = Shelf(database, games.values())
        self.hub = Hub(self.shelf)
        # Actions have workers of their own, so that they never queue behind odds. One that waits holds a
        # thread, so their queue is shorter than the 40 threads that there are.
        self._acting = Acting(self.shelf, games, Workers(queue=24), meter)
        self._importing = Workers(count=1, seconds=120, queue=4)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Do what goes on between requests."""
        sweeper = asyncio.create_task(importing.keep_sweeping(self.shelf.database))
        try:
            async with self.hub.running():
                yield
        finally:
            sweeper.cancel()

    async def run(self, function: Callable[[Shelf, *Args], T], *args: *Args) -> T:
        return await run_sync(function, self.shelf, *args)

    async def write(self, table_id: str, function: Callable[[Shelf, *Args], T], *args: *Args) -> T:
        return await self._in_turn(table_id, function, self.shelf, *args)

    async def seated(self, bearer: Bearer) -> tuple[Table, Member]:
        """The table as it is now, and the member whom the token seats at it."""
        return await self.run(log.seated, bearer)

    async def act(self, bearer: Bearer, action: Action) -> Done:
        return await self._in_turn(bearer.table_id, self._acting.act, bearer, action)

    async def import_archive(self, file: Path) -> Opened:
        return await self.run(importing.store, file, await self._importing.run(archive.check, file))

    async def _in_turn(self, table_id: str, function: Callable[[*Args], T], *args: *Args) -> T:
        # A table's writers wait here, where they cost no thread and no connection.
        async with self._turns.setdefault(table_id, asyncio.Lock()):
            result = await run_sync(function, *args)
        self.hub.wake(table_id)
        return result
