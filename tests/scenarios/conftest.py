import os

import components
import pytest
import sandbox
from machine import Machine
from wine import Prefix, Windows


@pytest.fixture(scope="session")
def isolated(tmp_path_factory):
    return sandbox.is_available(tmp_path_factory.mktemp("trial"))


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for the whole run, which all of xdist's workers see."""
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder


@pytest.fixture
def machine(tmp_path, isolated):
    """A machine with the real loaders, no hardware and no driver."""
    # The builds of one checkout share what the drivers have compiled.
    caches = components.REPOSITORY / "build/driver-caches"
    caches.mkdir(parents=True, exist_ok=True)
    return Machine(tmp_path, caches, isolated)


@pytest.fixture(scope="session")
def wine_prefix(tmp_path_factory):
    prefix = Prefix(tmp_path_factory.mktemp("wine") / "prefix")
    yield prefix
    prefix.stop()


@pytest.fixture
def windows(tmp_path, wine_prefix):
    """Windows, as far as Wine is: no hardware, and PoCL behind its OpenCL.dll."""
    system = Windows(tmp_path, wine_prefix)
    yield system
    system.restore()
