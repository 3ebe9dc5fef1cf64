import os
import subprocess
import sys

import pytest

from casum import InputError
from casum.languages.english import model as english


def summarize_with_model(folder):
    return subprocess.run(
        [sys.executable, "-m", "casum", "summarize", "-"],
        input="A storm closed the harbour.",
        env=os.environ | {"CASUM_SPACY_MODEL": str(folder)},
        capture_output=True,
        text=True,
    )


def test_a_folder_that_the_user_names_is_used(tmp_path):
    english._pipeline("tok2vec", "tagger", "parser").to_disk(tmp_path)
    assert summarize_with_model(tmp_path).stdout == "A storm closed the harbour.\n"


def test_a_folder_without_a_model_is_refused(tmp_path):
    run = summarize_with_model(tmp_path)
    assert run.returncode == 2 and "CASUM_SPACY_MODEL" in run.stderr


@pytest.mark.parametrize("fault", ["no network", "checksum"])
def test_a_failed_fetch_says_what_to_do_and_caches_nothing(tmp_path, monkeypatch, fault):
    async def download(client, url, destination, sha256):
        if fault == "no network":
            raise OSError("no network")
        (destination / "site-packages/en_core_web_sm/en_core_web_sm-3.8.0").mkdir(parents=True)
        return b"other bytes", b""

    monkeypatch.setattr("rattler.package_streaming.download_and_extract", download)
    with pytest.raises(InputError, match=f"{fault}.*CASUM_SPACY_MODEL"):
        english._fetch(tmp_path / "model")
    assert not list(tmp_path.iterdir())
