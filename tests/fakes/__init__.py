"""A stand-in for every hosted vendor, on loopback. It serves tests and benchmarks, and is no player."""

from tests.fakes.brains import Brain, Knowing, Saying
from tests.fakes.faults import BAD_REPLIES, LASTING, PASSING, Raw
from tests.fakes.process import FakeProcess
from tests.fakes.server import Fake

__all__ = ["BAD_REPLIES", "LASTING", "PASSING", "Brain", "Fake", "FakeProcess", "Knowing", "Raw", "Saying"]
