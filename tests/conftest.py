from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.crawling import Crawl
from tests.support.web import Web, make_certificate

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and scorers that lies beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the evaluation data (../shared) is absent")
    return SHARED


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def web(tls):
    with closing(Web(tls)) as web:
        yield web


@pytest.fixture
def crawl(web, tmp_path):
    return Crawl(web, tmp_path)
