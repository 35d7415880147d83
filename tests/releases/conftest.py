import lzma
from pathlib import Path

import pytest


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.sqlite3.xz")), ids=lambda path: path.name)
def released(request, tmp_path):
    """The database of a release, as tests.releases.make left it."""
    file = tmp_path / "released.sqlite3"
    file.write_bytes(lzma.decompress(request.param.read_bytes()))
    return file
