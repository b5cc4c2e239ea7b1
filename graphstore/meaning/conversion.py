"""Turns a BERT or RoBERTa checkpoint into a CTranslate2 model with 8-bit weights, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors.numpy import load_file

Checkpoint = dict[str, NDArray[Any]]


def convert(source: Path, target: Path) -> None:
    """Write the encoder, its tokenizer and any last layer (`head.npy`, the bias last) to `target`."""
    config = json.loads((source / "config.json").read_bytes())
    weights = {
        name.removeprefix(f"{config['model_type']}."): values
        for name, values in load_file(source / "model.safetensors").items()
    }
    roberta = config["model_type"] == "roberta"
    pooler, head = ("classifier.dense", "classifier.out_proj") if roberta else ("pooler.dense", "classifier")
    classifies = f"{head}.weight" in weights
    head = head if classifies else "qa_outputs"

    # RoBERTa counts positions from just past its padding token.
    encoder = _encoder(config, weights, first_position=config["pad_token_id"] + 1 if roberta else 0)
    spec = transformer_spec.TransformerEncoderModelSpec(encoder, pooling_layer=classifies)
    if classifies:
        _linear(spec.pooler_dense, weights, pooler)
    if f"{head}.weight" in weights:
        np.save(target / "head.npy", np.column_stack([weights[f"{head}.weight"], weights[f"{head}.bias"]]))
    # The encoder is given token ids, so its own vocabulary needs only the right size.
    spec.register_vocabulary([str(number) for number in range(config["vocab_size"])])
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _encoder(config: dict[str, Any], weights: Checkpoint, first_position: int) -> Any:
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # A model with one token type gives it to both texts of a pair.
    types = weights["embeddings.token_type_embeddings.weight"]
    encoder.embeddings[1].weight = np.stack([types[0], types[-1]])
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first_position:]
    _norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        attention = layer.self_attention
        _linear(attention.linear[0], weights, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        _linear(attention.linear[1], weights, f"{name}.attention.output.dense")
        _norm(attention.layer_norm, weights, f"{name}.attention.output.LayerNorm")
        _linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
        _linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
        _norm(layer.ffn.layer_norm, weights, f"{name}.output.LayerNorm")
    return encoder


def _linear(spec: Any, weights: Checkpoint, *names: str) -> None:
    spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _norm(spec: Any, weights: Checkpoint, name: str) -> None:
    spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
