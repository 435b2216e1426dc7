"""From Parakeet TDT's published weights to three ONNX graphs: the encoder, the predictor and the joint."""

import json
from pathlib import Path
from typing import BinaryIO

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from assistant.speech_models.onnx_writer import Array, OnnxWriter
from assistant.speech_models.parakeet_layout import BANDS, MOST_FRAMES, WIDTH

_LAYERS, _HEADS, _HEAD_WIDTH = 24, 8, 128
_MODEL_WIDTH = _HEADS * _HEAD_WIDTH
_BLANK, _DURATIONS = 8192, 5


def convert_parakeet(source: Path, target: Path) -> None:
    vocabulary = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    spelt = {number: piece.replace("▁", " ") for piece, number in vocabulary.items()}
    # It knows 25 languages. Without the other alphabets it is twice as quick, and noise never comes out as Greek.
    english = sorted(number for number, piece in spelt.items() if piece.isascii() and not piece.startswith("<"))
    (target / "pieces.json").write_text(json.dumps([spelt[number] for number in english]), encoding="utf-8")
    with (target / "weights.bin").open("wb") as weights:
        encoder, predictor, joint = (_Graph(weights, source / "model.safetensors") for _ in range(3))
        encoder.save(target / "encoder.onnx", {"bands": [None, BANDS]}, [encoder.encoded("bands")])
        outputs = predictor.predicted("tokens", "states", [*english, _BLANK])
        predictor.save(target / "predictor.onnx", {"tokens": [None], "states": [None, 4 * WIDTH]}, outputs)
        joint.save(target / "joint.onnx", {"sums": [None, WIDTH]}, joint.joined("sums", [*english, _BLANK]))


class _Graph(OnnxWriter):
    def __init__(self, weights: BinaryIO, published: Path) -> None:
        super().__init__(weights)
        self._published = published

    def _tensor(self, name: str) -> Array:
        # Opened for each tensor: a file that stays mapped counts as memory, all 2.5 GB of it.
        with safe_open(self._published, "numpy") as file:
            tensor: Array = file.get_tensor(name)
        return tensor

    def _weight(self, name: str) -> Array:
        return self._tensor(f"{name}.weight")

    def _with_bias(self, name: str) -> tuple[Array, Array]:
        return self._weight(name), self._tensor(f"{name}.bias")

    def _norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self._with_bias(name))

    def _silu(self, x: str) -> str:
        return self.op("Mul", x, self.op("Sigmoid", x))

    def encoded(self, bands: str) -> str:
        x = self._subsampled(bands)
        length = self.op("Shape", x, end=1)
        for layer in (f"encoder.layers.{number}" for number in range(_LAYERS)):
            x = self.op("Add", x, self._feed_forward(x, layer, 1))
            x = self.op("Add", x, self._attention(self._norm(x, f"{layer}.norm_self_att"), layer, length))
            x = self.op("Add", x, self._convolution(self._norm(x, f"{layer}.norm_conv"), f"{layer}.conv"))
            x = self._norm(self.op("Add", x, self._feed_forward(x, layer, 2)), f"{layer}.norm_out")
        return self._exactly(x, "encoder_projector")

    def _exactly(self, x: str, name: str) -> str:
        weight, bias = self._with_bias(name)
        return self.op("Add", self.op("MatMul", x, weight.T), bias)

    def _subsampled(self, bands: str) -> str:
        x, name = self.op("Unsqueeze", bands, [0, 1]), "encoder.subsampling"
        for number in (0, 2, 5):
            halving = {"strides": [2, 2], "pads": [1] * 4, "group": 256 if number else 1}
            x = self.op("Conv", x, *self._with_bias(f"{name}.layers.{number}"), **halving)
            x = self.op("Relu", self.op("Conv", x, *self._with_bias(f"{name}.layers.{number + 1}")) if number else x)
        by_frame = self.op("Reshape", self.op("Transpose", x, perm=[0, 2, 1, 3]), [-1, 256 * BANDS // 8])
        return self._exactly(by_frame, f"{name}.linear")

    def _feed_forward(self, x: str, layer: str, number: int) -> str:
        name, x = f"{layer}.feed_forward{number}", self._norm(x, f"{layer}.norm_feed_forward{number}")
        inner = self._silu(self.linear(x, self._weight(f"{name}.linear1")))
        return self.linear(inner, self._weight(f"{name}.linear2") / 2)

    def _attention(self, x: str, layer: str, length: str) -> str:
        name, scale = f"{layer}.self_attn", np.float32(_HEAD_WIDTH**-0.5)
        stacked = [self._weight(f"{name}.q_proj") * scale, *(self._weight(f"{name}.{one}_proj") for one in "kv")]
        heads = self.op("Reshape", self.linear(x, np.concatenate(stacked)), [-1, 3 * _HEADS, _HEAD_WIDTH])
        queries, keys, values = self.ops(3, "Split", self.op("Transpose", heads, perm=[1, 0, 2]), axis=0)
        u, v = (self.op("Add", queries, self._tensor(f"{name}.bias_{one}")[:, None] * scale) for one in "uv")
        by_content = self.op("MatMul", u, self.op("Transpose", keys, perm=[0, 2, 1]))
        weights = self.op("Softmax", self.op("Add", by_content, self._by_distance(v, name, length)), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", weights, values), perm=[1, 0, 2])
        return self.linear(self.op("Reshape", mixed, [-1, _MODEL_WIDTH]), self._weight(f"{name}.o_proj"))

    def _by_distance(self, queries: str, name: str, length: str) -> str:
        """The keys for each distance between two frames don't depend on the sound, so they are made here."""
        rates = 10000.0 ** (-np.arange(0, _MODEL_WIDTH, 2) / _MODEL_WIDTH)
        angles = np.arange(MOST_FRAMES, -MOST_FRAMES, -1)[:, None] * rates
        distances = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, _MODEL_WIDTH).astype(np.float32)
        keys = (distances @ self._weight(f"{name}.relative_k_proj").T).reshape(-1, _HEADS, _HEAD_WIDTH)
        first, last = self.op("Sub", [MOST_FRAMES], length), self.op("Add", [MOST_FRAMES], length)
        scores = self.op("MatMul", queries, self.op("Slice", keys.transpose(1, 2, 0), first, last, [2]))
        # Read with rows one shorter, each row slides along by one, and its columns become frames.
        slid = self.op("Slice", self.op("Reshape", scores, [_HEADS, -1]), length, [2**31], [1])
        rows = self.op("Reshape", slid, self.op("Concat", [_HEADS], length, [-1], axis=0))
        return self.op("Slice", rows, [0], length, [2])

    def _convolution(self, x: str, name: str) -> str:
        value, gate = self.ops(2, "Split", self.linear(x, self._weight(f"{name}.pointwise_conv1")), axis=1)
        gated = self.op("Transpose", self.op("Mul", value, self.op("Sigmoid", gate)))
        gain, bias = self._with_bias(f"{name}.norm")
        gain = gain / np.sqrt(self._tensor(f"{name}.norm.running_var") + 1e-5)
        kernel = self._weight(f"{name}.depthwise_conv") * gain[:, None, None]
        bias = bias - self._tensor(f"{name}.norm.running_mean") * gain
        # As a picture one row high, for which onnxruntime has a quick way.
        picture = self.op("Unsqueeze", gated, [0, 2])
        x = self.op("Conv", picture, kernel[:, :, None], bias, pads=[0, 4, 0, 4], group=_MODEL_WIDTH)
        x = self._silu(self.op("Transpose", self.op("Squeeze", x, [0, 2])))
        return self.linear(x, self._weight(f"{name}.pointwise_conv2"))

    def predicted(self, tokens: str, states: str, kept: list[int]) -> list[str]:
        """One step of the two LSTM layers: what they expect next, and their new states."""
        x = self.op("Gather", self._weight("decoder.embedding")[kept], self.op("Cast", tokens, to=TensorProto.INT64))
        before, after = self.ops(4, "Split", states, axis=1), []
        for layer in (0, 1):
            hidden, cell = before[2 * layer : 2 * layer + 2]
            parts = [
                self.linear(one, *(self._tensor(f"decoder.lstm.{part}_{kind}_l{layer}") for part in ("weight", "bias")))
                for one, kind in ((x, "ih"), (hidden, "hh"))
            ]
            admit, keep, new, show = self.ops(4, "Split", self.op("Add", *parts), axis=1)
            kept_part = self.op("Mul", self.op("Sigmoid", keep), cell)
            cell = self.op("Add", kept_part, self.op("Mul", self.op("Sigmoid", admit), self.op("Tanh", new)))
            x = self.op("Mul", self.op("Sigmoid", show), self.op("Tanh", cell))
            after += [x, cell]
        return [self.linear(x, *self._with_bias("decoder.decoder_projector")), self.op("Concat", *after, axis=1)]

    def joined(self, sums: str, kept: list[int]) -> list[str]:
        """Log-probabilities of the next piece, with the blank last, and of moving on by 0 to 4 frames."""
        rows = [*kept, *range(_BLANK + 1, _BLANK + 1 + _DURATIONS)]
        logits = self.linear(self.op("Relu", sums), *(one[rows] for one in self._with_bias("joint.head")))
        parts = self.ops(2, "Split", logits, [len(kept), _DURATIONS], axis=1)
        return [self.op("LogSoftmax", part, axis=1) for part in parts]
