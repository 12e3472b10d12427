import random
import warnings

import numpy as np
import pytest

from library.routes import force

pytest.register_assert_rewrite("library.agreement")


@pytest.fixture(autouse=True)
def warnings_are_errors():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield


@pytest.fixture
def rng(request):
    """Seeded by the test's name, so that each parametrised case draws its own shapes."""
    return random.Random(request.node.name)


@pytest.fixture
def route(request, monkeypatch):
    force(request.param, monkeypatch)


@pytest.fixture
def generator(rng):
    return np.random.default_rng(rng.getrandbits(64))
