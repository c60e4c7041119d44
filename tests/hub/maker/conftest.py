import pytest

from tests.hub.maker.programs import Programs


@pytest.fixture
def programs(tmp_path, monkeypatch):
    return Programs(tmp_path, monkeypatch)
