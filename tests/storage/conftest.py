import pytest

from hantei.storage.database import Database
from tests.storage.databases import url as url


@pytest.fixture
def database(url):
    with Database(url) as opened:
        yield opened
