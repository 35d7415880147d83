"""A Llama checkpoint with random weights, small enough for any test, and a hub on loopback that serves it."""

import hashlib
import json
import string
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

MERGES = [("Ġ", "a"), ("a", "b"), ("Ġa", "b")]
CHARACTERS = ["Ġ", "Ċ", *string.ascii_letters, *string.digits, *string.punctuation]
TOKENS = CHARACTERS + ["".join(pair) for pair in MERGES]
WIDTH, HEADS, SHARED_HEADS, HEAD, INNER, LAYERS = 64, 4, 2, 16, 96, 2
CONFIG = {
    "hidden_size": WIDTH,
    "num_attention_heads": HEADS,
    "num_key_value_heads": SHARED_HEADS,
    "num_hidden_layers": LAYERS,
    "vocab_size": len(TOKENS),
    "rms_norm_eps": 1e-5,
    "rope_theta": 1000,
}


def tensors():
    rng = np.random.default_rng(0)
    shapes = {"embed_tokens": (len(TOKENS), WIDTH), "norm": (WIDTH,)}
    for layer in range(LAYERS):
        parts = {
            "input_layernorm": (WIDTH,),
            "post_attention_layernorm": (WIDTH,),
            **dict.fromkeys(["self_attn.q_proj", "self_attn.o_proj"], (WIDTH, WIDTH)),
            **dict.fromkeys(["self_attn.k_proj", "self_attn.v_proj"], (SHARED_HEADS * HEAD, WIDTH)),
            **dict.fromkeys(["mlp.gate_proj", "mlp.up_proj"], (INNER, WIDTH)),
            "mlp.down_proj": (WIDTH, INNER),
        }
        shapes |= {f"layers.{layer}.{name}": shape for name, shape in parts.items()}
    return {
        name: rng.normal(len(shape) == 1, 0.15, shape).astype(np.float32) for name, shape in shapes.items()
    }


def files():
    header, data = {}, b""
    for name, tensor in tensors().items():
        halves = (tensor.view(np.uint32) >> 16).astype(np.uint16).tobytes()
        offsets = [len(data), len(data) + len(halves)]
        header[f"model.{name}.weight"] = {"dtype": "BF16", "shape": tensor.shape, "data_offsets": offsets}
        data += halves
    listing = json.dumps(header).encode()
    listing += b" " * (-len(listing) % 8)
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": byte_level,
        "decoder": byte_level,
        "model": {
            "type": "BPE",
            "vocab": {token: number for number, token in enumerate(TOKENS)},
            "merges": [" ".join(pair) for pair in MERGES],
        },
    }
    return {
        "config.json": json.dumps(CONFIG).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "model.safetensors": len(listing).to_bytes(8, "little") + listing + data,
    }


def next_token(tokens):
    """The architecture in plain numpy, with no cache and no quantising."""
    weights, count = tensors(), len(tokens)

    def norm(x, name):
        return x / np.sqrt((x**2).mean(-1, keepdims=True) + CONFIG["rms_norm_eps"]) * weights[name]

    def softmax(x):
        x = np.exp(x - x.max(-1, keepdims=True))
        return x / x.sum(-1, keepdims=True)

    def heads(x, name):
        split = (x @ weights[name].T).reshape(count, -1, HEAD).transpose(1, 0, 2)
        return split.repeat(HEADS // len(split), axis=0)

    def rotate(x):
        angles = np.outer(np.arange(count), CONFIG["rope_theta"] ** (-np.arange(0, HEAD, 2) / HEAD))
        turned = (x[..., : HEAD // 2] + 1j * x[..., HEAD // 2 :]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], -1)

    x = weights["embed_tokens"][list(tokens)]
    for at in (f"layers.{layer}." for layer in range(LAYERS)):
        h = norm(x, at + "input_layernorm")
        query, key, value = (heads(h, f"{at}self_attn.{part}_proj") for part in "qkv")
        scores = rotate(query) @ rotate(key).transpose(0, 2, 1) / np.sqrt(HEAD)
        attended = softmax(scores + np.triu(np.full((count, count), -np.inf), 1)) @ value
        x = x + attended.transpose(1, 0, 2).reshape(count, -1) @ weights[at + "self_attn.o_proj"].T
        h = norm(x, at + "post_attention_layernorm")
        gate, up = h @ weights[at + "mlp.gate_proj"].T, h @ weights[at + "mlp.up_proj"].T
        x = x + (gate / (1 + np.exp(-gate)) * up) @ weights[at + "mlp.down_proj"].T
    return softmax(norm(x, "norm")[-1] @ weights["embed_tokens"].T)


class Hub(ThreadingHTTPServer):
    """Refuses with `status` if it is not 200, and holds the weights back while `flowing` is clear."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.status, self.downloads = files(), 200, []
        self.flowing = threading.Event()
        self.flowing.set()
        self.env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
        }


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        revision, name = self.path.split("/")[-2:]
        body = self.server.files.get(name, b"") if self.server.status == 200 else b""
        self.send_response(self.server.status if name in self.server.files else 404)
        self.send_header("X-Repo-Commit", revision)
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(".safetensors"):
            self.server.downloads.append(self.path)
            self.server.flowing.wait(60)
        self.wfile.write(body)

    def log_message(self, *_):
        pass
