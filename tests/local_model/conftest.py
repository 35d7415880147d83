import threading

import pytest

from players.local.catalogue import configured
from players.local.convert import convert
from tests.local_model import tiny


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoint")
    for name, content in tiny.files().items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def tiny_model(checkpoint, settings, tmp_path):
    """Puts the tiny random model where the real one would be."""
    settings.LOCAL_MODEL_DIR = tmp_path
    list(convert(checkpoint, configured().folder, bits=8))
    return configured().folder


@pytest.fixture
def hub(site):
    with tiny.Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=[0.02], daemon=True).start()
        site.env.update(hub.env)
        yield hub
        hub.flowing.set()
        hub.shutdown()
