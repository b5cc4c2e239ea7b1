"""Make a spaCy model's layers quicker at prediction. Their results stay the same, but for rounding."""

from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps

Layer = Model[Any, Any]


def speed_up(model: Layer) -> None:
    """thinc's layers also work out what training would need, and embed a word again wherever it occurs."""
    ops = NumpyOps(use_blis=False)
    for layer in list(model.walk()):
        layer.ops = ops
        names = [part.name for part in layer.layers]
        if names == ["maxout", "layernorm"]:
            model.replace_node(layer, _fused_maxout(layer))
        elif len(names) == 5 and names[:2] == ["extract_features", "list2ragged"] and "hashembed" in names[2]:
            model.replace_node(layer, _embed_once(layer))


def _fused_maxout(chain: Layer) -> Layer:
    maxout, norm = chain.layers
    weights, bias = np.asarray(maxout.get_param("W")), np.asarray(maxout.get_param("b"))
    width, pieces, _ = weights.shape
    # With each piece's columns side by side, the maximum runs over whole rows.
    matrix: Any = np.ascontiguousarray(np.transpose(weights, (2, 1, 0))).reshape(-1, pieces * width)
    offset: Any = np.transpose(bias).reshape(-1)
    gain, shift = norm.get_param("G"), norm.get_param("b")
    mean = np.full(width, 1 / width, np.float32)

    def forward(_: Layer, rows: Any, is_train: bool) -> tuple[Any, None]:
        scores = rows @ matrix
        scores += offset
        best = scores[:, :width].copy()
        for piece in range(1, pieces):
            np.maximum(best, scores[:, piece * width : (piece + 1) * width], out=best)
        best -= (best @ mean)[:, None]
        best *= (np.einsum("ij,ij->i", best, best) / width + 1e-8)[:, None] ** -0.5
        best *= gain
        best += shift
        return best, None

    return Model("fused_maxout", forward)


def _embed_once(chain: Layer) -> Layer:
    features, _, tables, mixer, _ = chain.layers

    def forward(layer: Layer, docs: Any, is_train: bool) -> tuple[Any, None]:
        keys = np.ascontiguousarray(np.concatenate(features.predict(docs)))
        _, first, back = np.unique(keys.view(f"V{keys.strides[0]}").ravel(), return_index=True, return_inverse=True)
        vectors = mixer.layers[0].predict(tables.layers[0].predict(keys[first]))
        return np.split(vectors[back], np.cumsum([len(doc) for doc in docs[:-1]], dtype=int)), None

    return Model("embed_once", forward, layers=chain.layers)
