"""From Whisper's published weights to CTranslate2's format, with numpy alone."""

import json
import shutil
from pathlib import Path
from typing import Any


def convert_whisper(source: Path, target: Path) -> None:
    from ctranslate2.specs import whisper_spec
    from safetensors.numpy import load_file

    def read(name: str) -> Any:
        return json.loads((source / name).read_text(encoding="utf-8"))

    config, generation, tokenizer = (
        read("config.json"),
        read("generation_config.json"),
        read("tokenizer.json"),
    )
    weights = {name.removeprefix("model."): array for name, array in load_file(source / "model.safetensors").items()}
    spec = whisper_spec.WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _Filler(weights).fill(spec)
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    tokens += [f"<|{0.02 * step:.2f}|>" for step in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


class _Filler:
    def __init__(self, weights: dict[str, Any]) -> None:
        self._weights = weights

    def fill(self, spec: Any) -> None:
        for side, part in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            part.position_encodings.encodings = self._weights[f"{side}.embed_positions.weight"]
            self._norm(part.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(part.layer):
                self._layer(layer, f"{side}.layers.{number}")
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._weights["decoder.embed_tokens.weight"]

    def _layer(self, layer: Any, name: str) -> None:
        own, other = f"{name}.self_attn", f"{name}.encoder_attn"
        self._norm(layer.self_attention.layer_norm, f"{own}_layer_norm")
        self._linear(layer.self_attention.linear[0], f"{own}.q_proj", f"{own}.k_proj", f"{own}.v_proj")
        self._linear(layer.self_attention.linear[1], f"{own}.out_proj")
        if f"{other}.q_proj.weight" in self._weights:
            self._norm(layer.attention.layer_norm, f"{other}_layer_norm")
            self._linear(layer.attention.linear[0], f"{other}.q_proj")
            self._linear(layer.attention.linear[1], f"{other}.k_proj", f"{other}.v_proj")
            self._linear(layer.attention.linear[2], f"{other}.out_proj")
        self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
        self._linear(layer.ffn.linear_0, f"{name}.fc1")
        self._linear(layer.ffn.linear_1, f"{name}.fc2")

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _linear(self, spec: Any, *names: str) -> None:
        """Several layers that share an input are stacked into one. Key projections have no bias."""
        import numpy as np

        matrices = [self._weights[f"{name}.weight"] for name in names]
        spec.weight = np.concatenate(matrices)
        zeros = np.zeros(len(matrices[0]), matrices[0].dtype)
        spec.bias = np.concatenate([self._weights.get(f"{name}.bias", zeros) for name in names])
