import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def casum_home(tmp_path_factory, monkeypatch):
    """Each test has its own data folder, so that none touches the user's projects."""
    folder = tmp_path_factory.mktemp("data") / "casum"
    monkeypatch.setenv("CASUM_HOME", str(folder))
    monkeypatch.delenv("CASUM_NO_SAVE", raising=False)
    return folder
