"""Turns a Llama-architecture safetensors checkpoint into a quantised ONNX graph, without torch."""

import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper

POSITIONS = 2048
BLOCK = 32
ROWS_AT_ONCE = 4096
PAGE = 4096
RUNTIME = "com.microsoft"
EMBEDDINGS = "model.embed_tokens.weight"


class Checkpoint:
    """Reads bfloat16 tensors, for which numpy, and so safetensors' numpy loader, has no type."""

    def __init__(self, path: Path) -> None:
        data = np.memmap(path, np.uint8, mode="r")
        header_size = int.from_bytes(data[:8].tobytes(), "little")
        self._header = json.loads(data[8 : 8 + header_size].tobytes())
        self._data = data[8 + header_size :]

    def bits(self, name: str) -> NDArray[np.uint16]:
        start, end = self._header[name]["data_offsets"]
        return self._data[start:end].view(np.uint16).reshape(self._header[name]["shape"])


def widen(bfloat16: NDArray[np.uint16]) -> NDArray[np.float32]:
    """A bfloat16 is the upper half of a float32."""
    return (bfloat16.astype(np.uint32) << 16).view(np.float32)


def quantise(matrix: NDArray[np.float32], bits: int) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Levels and scales as MatMulNBits reads them. Each block's extreme gets the lowest level."""
    blocks = matrix.reshape(len(matrix), -1, BLOCK)
    zero = 1 << (bits - 1)
    scales = np.take_along_axis(blocks, np.abs(blocks).argmax(-1, keepdims=True), -1) / -zero
    scales[scales == 0] = 1
    levels = np.clip(np.rint(blocks / scales) + zero, 0, 2 * zero - 1).astype(np.uint8)
    if bits == 4:
        levels = (levels[..., 0::2] | (levels[..., 1::2] << 4)).astype(np.uint8)
    return levels, scales[..., 0].astype(np.float32)


class Graph:
    """Collects nodes, writing each constant to the weights file as it comes."""

    def __init__(self, checkpoint: Checkpoint, config: dict[str, Any], file: BinaryIO, bits: int) -> None:
        self.checkpoint, self.config, self.file, self.bits = checkpoint, config, file, bits
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, name: str, array: NDArray[Any]) -> str:
        self.file.write(bytes(-self.file.tell() % PAGE))  # Aligned, so that it can be memory-mapped.
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        place = {"location": Path(self.file.name).name, "offset": self.file.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self.file.write(array.tobytes())
        self.constants.append(tensor)
        return name

    def node(self, kind: str, *inputs: str, outputs: Sequence[str] = (), **attributes: Any) -> str:
        outputs = outputs or [f"value{len(self.nodes)}"]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs[0]

    def linear(self, x: str, name: str, bits: int | None = None) -> str:
        bits = bits or self.bits
        matrix = self.checkpoint.bits(name)
        rows, columns = matrix.shape
        parts = [quantise(widen(matrix[i : i + ROWS_AT_ONCE]), bits) for i in range(0, rows, ROWS_AT_ONCE)]
        levels = self.constant(f"{name}.levels", np.concatenate([part[0] for part in parts]))
        scales = self.constant(f"{name}.scales", np.concatenate([part[1] for part in parts]))
        # Accuracy level 4 multiplies in 8-bit integers.
        layout = {"K": columns, "N": rows, "bits": bits, "block_size": BLOCK, "accuracy_level": 4}
        return self.node("MatMulNBits", x, levels, scales, outputs=(), domain=RUNTIME, **layout)

    def normalise(self, x: str, name: str) -> str:
        gain = self.constant(name, widen(self.checkpoint.bits(name)))
        epsilon = self.config["rms_norm_eps"]
        return self.node("SimplifiedLayerNormalization", x, gain, epsilon=epsilon, axis=-1, stash_type=1)

    def attention(self, x: str, layer: int) -> str:
        prefix = f"model.layers.{layer}"
        x = self.normalise(x, f"{prefix}.input_layernorm.weight")
        query, key, value = (self.linear(x, f"{prefix}.self_attn.{part}_proj.weight") for part in "qkv")
        query, key = (
            self.node("RotaryEmbedding", part, "positions", "cos", "sin", domain=RUNTIME)
            for part in (query, key)
        )
        caches = [f"keys{layer}", f"values{layer}"]
        attended = self.node(
            "GroupQueryAttention",
            *(query, key, value, *caches, "last_slot", "slots", "", "", "", "mask"),
            outputs=[f"attended{layer}", *(f"new_{cache}" for cache in caches)],
            num_heads=self.config["num_attention_heads"],
            kv_num_heads=self.config["num_key_value_heads"],
            domain=RUNTIME,
        )
        return self.linear(attended, f"{prefix}.self_attn.o_proj.weight")

    def feed_forward(self, x: str, layer: int) -> str:
        prefix = f"model.layers.{layer}"
        x = self.normalise(x, f"{prefix}.post_attention_layernorm.weight")
        gate = self.linear(x, f"{prefix}.mlp.gate_proj.weight")
        gate = self.node("Mul", gate, self.node("Sigmoid", gate))
        gated = self.node("Mul", gate, self.linear(x, f"{prefix}.mlp.up_proj.weight"))
        return self.linear(gated, f"{prefix}.mlp.down_proj.weight")


def convert(source: Path, target: Path, bits: int) -> Iterator[float]:
    """Writes the model into a folder, yielding the share that is done."""
    config = json.loads((source / "config.json").read_text())
    checkpoint = Checkpoint(source / "model.safetensors")
    head_size = config["hidden_size"] // config["num_attention_heads"]
    layers = config["num_hidden_layers"]
    target.mkdir(exist_ok=True)
    with (target / "weights.bin").open("wb") as file:
        graph = Graph(checkpoint, config, file, bits)
        speeds = config["rope_theta"] ** (-np.arange(0, head_size, 2) / head_size)
        angles = np.outer(np.arange(POSITIONS), speeds)
        graph.constant("cos", np.cos(angles).astype(np.float32))
        graph.constant("sin", np.sin(angles).astype(np.float32))
        x = "embedded"
        for layer in range(layers):
            yield layer / (layers + 1)
            x = graph.node("Add", x, graph.attention(x, layer))
            x = graph.node("Add", x, graph.feed_forward(x, layer))
        x = graph.normalise(graph.node("Gather", x, "wanted", axis=1), "model.norm.weight")
        # The output layer is the embedding table again. It suffers most from rounding, so it keeps 8 bits.
        graph.node("Softmax", graph.linear(x, EMBEDDINGS, bits=8), outputs=["probabilities"], axis=-1)

    inputs, outputs = _signature(config, head_size)
    model = helper.make_model(
        helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(RUNTIME, 1)],
        ir_version=10,
    )
    (target / "model.onnx").write_bytes(model.SerializeToString())
    np.save(target / "embeddings.npy", widen(checkpoint.bits(EMBEDDINGS)).astype(np.float16))
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(source / name, target / name)


def _signature(config: dict[str, Any], head_size: int) -> tuple[list[ValueInfoProto], list[ValueInfoProto]]:
    value, real = helper.make_tensor_value_info, TensorProto.FLOAT
    inputs = [
        value("embedded", real, [1, "new", config["hidden_size"]]),
        value("positions", TensorProto.INT64, [1, "new"]),
        value("mask", real, [1, 1, "new", "used"]),
        value("last_slot", TensorProto.INT32, [1]),
        value("slots", TensorProto.INT32, []),
        value("wanted", TensorProto.INT64, ["rows"]),
    ]
    outputs = [value("probabilities", real, [1, "rows", config["vocab_size"]])]
    shape = [1, config["num_key_value_heads"], "capacity", head_size]
    for layer in range(config["num_hidden_layers"]):
        for cache in (f"keys{layer}", f"values{layer}"):
            inputs.append(value(cache, real, shape))
            outputs.append(value(f"new_{cache}", real, shape))
    return inputs, outputs
