import os

import components
import pytest
import sandbox
from machine import Machine


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("DOCTOR_TEST_ALL"):
        config.hook.pytest_deselected(items=[item for item in items if "slow" in item.keywords])
        items[:] = [item for item in items if "slow" not in item.keywords]


@pytest.fixture(scope="session")
def isolated(tmp_path_factory):
    return sandbox.is_available(tmp_path_factory.mktemp("trial"))


@pytest.fixture
def machine(tmp_path, isolated):
    """A machine with the real loaders, no hardware and no driver."""
    caches = components.BUILD / "driver-caches"
    caches.mkdir(exist_ok=True)
    return Machine(tmp_path, caches, isolated)
