"""Seeded property tests, and the fixtures that tests share."""

import signal

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.project import Project  # noqa: E402
from tests.support.recording import Recorder  # noqa: E402
from tests.support.standins import Service  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, which every command under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def recorder(project):
    with Service() as service:
        yield Recorder(project, service)
