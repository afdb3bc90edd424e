import asyncio

import pytest

import hantei
from hantei.service import archive, importing, seating
from hantei.service.errors import Busy


@pytest.fixture
def file(tables, tmp_path):
    opened = seating.create(tables.shelf, "卓", "GM", hantei.game("dq"))
    with tables.shelf.reading(opened.id) as (table, _):
        pass
    (tmp_path / "archive").write_bytes(b"".join(archive.export(tables.shelf, table)))
    return tmp_path / "archive"


def import_with_a_pause(tables, file, monkeypatch, meanwhile):
    batches = importing._batches
    monkeypatch.setattr(importing, "_batches", lambda lines: meanwhile() or batches(lines))
    return importing.store(tables.shelf, file, archive.check(file))


@pytest.mark.anyio
async def test_a_running_server_removes_what_a_crash_left_of_an_import(tables, file, monkeypatch):
    database = tables.shelf.database
    with database.writing("0123456789abcdef") as records:
        records.create()
        records.append([b"{}"])
    monkeypatch.setattr(importing, "ABANDONED_SECONDS", 0.01)
    async with tables.running(), asyncio.timeout(20):
        while database.unfinished():
            await asyncio.sleep(0.01)
    assert database.count_tables() == 1


def test_an_import_that_is_still_going_is_left_alone(tables, file, monkeypatch):
    database, watched = tables.shelf.database, {}
    import_with_a_pause(tables, file, monkeypatch, lambda: watched.update(importing.sweep(database, {})))
    assert len(watched) == 1
    assert (importing.sweep(database, watched), database.count_tables()) == ({}, 2)


def test_an_import_that_stalls_until_it_is_removed_says_so(tables, file, monkeypatch):
    database = tables.shelf.database
    with pytest.raises(Busy, match="stalled"):
        import_with_a_pause(
            tables, file, monkeypatch, lambda: importing.sweep(database, database.unfinished())
        )
    assert database.count_tables() == 1
