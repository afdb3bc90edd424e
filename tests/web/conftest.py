import pytest

from tests.storage.databases import KINDS, empty_database
from tests.storage.databases import url as url
from tests.web.client import Seat
from tests.web.serving import serving


def _without_a_crash(server):
    assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server with default settings, shared by all tests that only add tables to it."""
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running
    _without_a_crash(running)


@pytest.fixture(scope="session", params=KINDS)
def pair(request, tmp_path_factory):
    """Two server processes on one database, of each kind."""
    folder = tmp_path_factory.mktemp("pair")
    with (
        empty_database(request.param, folder) as address,
        serving(folder, "--database", address) as one,
        serving(folder, "--database", address) as other,
    ):
        one.database = address
        yield one, other
    _without_a_crash(one)
    _without_a_crash(other)


@pytest.fixture
def gm(server):
    return Seat.open(server)
