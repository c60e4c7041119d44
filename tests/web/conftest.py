import pytest

from tests.web.club import Club


@pytest.fixture
def club():
    return Club()
