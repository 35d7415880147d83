"""What FakeProcess runs. It ends when its input closes, so it cannot outlive its parent."""

import gc
import pickle
import sys

from tests.fakes.server import Fake

options, chaos = pickle.load(sys.stdin.buffer)
gc.freeze()
with Fake(**options) as fake:
    fake.chaos(*chaos)
    print(fake.url, flush=True)
    sys.stdin.buffer.read()
