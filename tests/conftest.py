import shutil

import pytest
from hypothesis import settings
from invented import awkward_config, write_study
from support import snakemake

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def file(tmp_path):
    """Write text or bytes to a scratch file, and give its path."""

    def write(content, name="teams.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A folder in which the whole workflow has run."""
    folder = write_study(tmp_path_factory.mktemp("run") / "my study", awkward_config())
    snakemake(folder)
    return folder


@pytest.fixture
def study(finished, tmp_path):
    """A copy of `finished` to change."""
    return shutil.copytree(finished, tmp_path / "copy")
