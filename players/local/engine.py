"""Runs the network. `Network` is the weights, loaded once; each contestant thinks in its own `Mind`."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix
from tokenizers import Tokenizer

from players.local.vocabulary import END, Folding, Vocabulary

Tokens: TypeAlias = tuple[int, ...]
Distribution: TypeAlias = NDArray[np.float32]

LONGEST_PROMPT = 640
LONGEST_PATH = 256
CAPACITY = 1024
# Each remembered distribution takes 200 kB.
MOST_REMEMBERED = 256
# About a tenth of a second: the longest that a cancelled or less urgent request can hold the model.
TOKENS_PER_PASS = 64
HIDDEN = -1e9


class Network:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_text())
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Spinning between operations would take the cores that serve the site.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, providers=["CPUExecutionProvider"]
        )
        self.embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        # Special tokens decode to nothing, and all of them end a reply.
        self.texts = [self.decode([token]) or END for token in range(self.config["vocab_size"])]
        self.vocabularies = {folding: Vocabulary(self.texts, folding) for folding in Folding}
        self.endings = self.vocabularies[Folding.CASELESS].starting(END)

    def encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: Iterable[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))


class Mind:
    """An attention cache that holds one prompt and a tree of continuations of it.

    A mask lets each node of the tree see only the prompt and its own ancestors, so that one pass through
    the network advances every branch. `between_passes` may raise to abandon the work.
    """

    def __init__(self, network: Network, between_passes: Callable[[], None]) -> None:
        self.network = network
        self._between_passes = between_passes
        config = network.config
        head_size = config["hidden_size"] // config["num_attention_heads"]
        shape = (1, config["num_key_value_heads"], CAPACITY, head_size)
        self._caches = {
            f"{kind}{layer}": onnxruntime.OrtValue.ortvalue_from_numpy(np.zeros(shape, np.float32))
            for layer in range(config["num_hidden_layers"])
            for kind in ("keys", "values")
        }
        self._prompt: Tokens = ()
        self._slots: dict[Tokens, int] = {}
        self._next_slot = 0
        self._known: dict[Tokens, Distribution] = {}

    def read(self, prompt: Tokens) -> None:
        """Takes up a prompt, reusing what it has in common with the last."""
        if prompt == self._prompt and () in self._known:
            return
        self._prompt = prompt[: Prefix.similarity(prompt[:-1], self._prompt)]
        self._known = {}
        for start in range(len(self._prompt), len(prompt), TOKENS_PER_PASS):
            tokens = prompt[start : start + TOKENS_PER_PASS]
            end = start + len(tokens)
            mask = np.zeros((len(tokens), end), np.float32)  # The attention operator is causal by itself.
            [last] = self._run(tokens, range(start, end), mask, [len(tokens) - 1])
            self._prompt = prompt[:end]
        self._known = {(): last}
        self._fell_tree()

    def after(self, paths: Iterable[Tokens]) -> dict[Tokens, Distribution]:
        """The next token's probabilities after each continuation of the prompt."""
        found: dict[Tokens, Distribution] = {}
        batch: dict[Tokens, bool] = {}  # Nodes to add, parents first, and whether each one is asked about.
        for path in sorted(set(paths)):
            if path in self._known:
                found[path] = self._known[path]
                continue
            crowded = len(self._known) + len(batch) >= MOST_REMEMBERED
            if crowded or self._next_slot + len(batch) + len(path) > CAPACITY:
                found |= self._grow(batch)
                batch = {}
                self._fell_tree()
            ancestors = (path[:length] for length in range(1, len(path)))
            batch |= {node: False for node in ancestors if node not in self._slots and node not in batch}
            batch[path] = True
        return found | self._grow(batch)

    def _fell_tree(self) -> None:
        self._slots, self._next_slot, self._known = {}, len(self._prompt), {(): self._known[()]}

    def _grow(self, batch: dict[Tokens, bool]) -> dict[Tokens, Distribution]:
        found: dict[Tokens, Distribution] = {}
        pending = list(batch)
        for start in range(0, len(pending), TOKENS_PER_PASS):
            nodes = pending[start : start + TOKENS_PER_PASS]
            slots = self._slots | {node: self._next_slot + row for row, node in enumerate(nodes)}
            mask = np.full((len(nodes), self._next_slot + len(nodes)), HIDDEN, np.float32)
            mask[:, : len(self._prompt)] = 0
            for row, node in enumerate(nodes):
                mask[row, [slots[node[:length]] for length in range(1, len(node) + 1)]] = 0
            positions = [len(self._prompt) + len(node) - 1 for node in nodes]
            wanted = [row for row, node in enumerate(nodes) if batch[node]] or [0]
            distributions = self._run([node[-1] for node in nodes], positions, mask, wanted)
            self._slots, self._next_slot = slots, self._next_slot + len(nodes)
            found |= {nodes[row]: after for row, after in zip(wanted, distributions, strict=True)}
            self._known |= found
        return found

    def _run(
        self, tokens: Sequence[int], positions: Sequence[int], mask: NDArray[np.float32], wanted: list[int]
    ) -> list[Distribution]:
        self._between_passes()
        used = mask.shape[1]
        inputs = {
            "embedded": self.network.embeddings[list(tokens)].astype(np.float32)[None],
            "positions": np.array([positions], np.int64),
            "mask": mask[None, None],
            "last_slot": np.array([used - 1], np.int32),
            "slots": np.array(used, np.int32),
            "wanted": np.array(wanted, np.int64),
        }
        binding = self.network.session.io_binding()
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        binding.bind_output("probabilities")
        for name, buffer in self._caches.items():
            binding.bind_ortvalue_input(name, buffer)
            binding.bind_ortvalue_output(f"new_{name}", buffer)  # The same memory: updated in place.
        self.network.session.run_with_iobinding(binding)
        return list(binding.get_outputs()[0].numpy()[0].copy())
