import pytest


@pytest.fixture(autouse=True)
def _no_spark_home(monkeypatch):
    monkeypatch.delenv("SPARK_HOME", raising=False)
