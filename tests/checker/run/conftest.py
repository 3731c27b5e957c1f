import pytest

from checker.run.model import Settings
from checker.run.runner import Runner
from checker.run.sandbox.client import Sandbox


@pytest.fixture(scope="session")
def sandbox():
    with Sandbox(2) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def runner(sandbox):
    return Runner(sandbox, Settings())


@pytest.fixture(scope="session")
def unconfined_runner():
    with Sandbox(1, confined=False) as sandbox:
        yield Runner(sandbox, Settings(confined=False))
