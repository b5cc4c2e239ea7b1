"""Runs a converted model on the processor."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphstore.errors import SetupError

MAX_TOKENS = 512
MAX_CHARACTERS = 16 * MAX_TOKENS
"""More of a text than this is not even tokenized."""
SPAN_TOKENS = 30
MAX_THREADS = 8

EncoderInput = str | tuple[str, str]


def threads() -> int:
    """As many as `OMP_NUM_THREADS` says, or else one for each core that this process may use."""
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


class Encoder:
    """A model with its tokenizer.

    Each input is run alone and on one thread, so neither padding nor the number of cores can change its result.
    """

    def __init__(self, folder: Path) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        self._threads = threads()
        try:
            self._model = ctranslate2.Encoder(str(folder), inter_threads=self._threads, intra_threads=1)
            self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
            self._head = np.load(folder / "head.npy") if (folder / "head.npy").exists() else None
        except (OSError, RuntimeError, ValueError, EOFError) as error:
            raise SetupError(
                f"The model in {folder} is damaged. Delete that folder to have it fetched again."
            ) from error

    def fits(self, pair: tuple[str, str]) -> bool:
        """Whether the model would read all of a pair."""
        return max(map(len, pair)) <= MAX_CHARACTERS and len(self._tokens(pair, MAX_TOKENS + 1)) <= MAX_TOKENS

    def classify(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        """A row of logits for each pair."""
        rows = self._run(pairs, MAX_TOKENS, lambda _, out: self._logits(np.array(out.pooler_output))[0])
        return np.array(rows, dtype=float)

    def spans(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[str, float]]:
        """The words of each pair's second text that best answer its first, with their log-odds against no answer."""

        def best(tokens: Any, output: Any) -> tuple[str, float]:
            starts, ends = self._logits(np.array(output.last_hidden_state)[0]).T
            # The marks that end the first text and the second are the same token.
            first = len(tokens) - 1 - tokens.ids[-2::-1].index(tokens.ids[-1])
            if first == len(tokens) - 1:
                return "", -np.inf
            lengths = -np.subtract.outer(*2 * [np.arange(first, len(tokens) - 1)])
            scores = np.add.outer(starts[first:-1], ends[first:-1])
            scores[(lengths < 0) | (lengths >= SPAN_TOKENS)] = -np.inf
            start, end = divmod(int(scores.argmax()), len(scores))
            words = self._tokenizer.decode(tokens.ids[first + start : first + end + 1])
            return words.strip(" \ufffd"), float(scores.max() - starts[0] - ends[0])

        return self._run(pairs, MAX_TOKENS, best)

    def _logits(self, vectors: NDArray[np.float32]) -> NDArray[np.float64]:
        if self._head is None:
            raise SetupError("A model lacks its file head.npy. Delete its folder to have it fetched again.")
        logits: NDArray[np.float64] = np.einsum("ij,kj->ik", vectors, self._head[:, :-1], dtype=float)
        logits += self._head[:, -1]
        return logits

    def means(self, texts: Sequence[str], limit: int) -> NDArray[np.float32]:
        """The mean of the token vectors of each text's first `limit` tokens."""
        rows = self._run(texts or [""], limit, lambda _, out: np.array(out.last_hidden_state)[0].mean(axis=0))
        return np.array(rows, dtype=np.float32)[: len(texts)]

    def states(self, texts: Sequence[str], limit: int) -> list[tuple[list[str], NDArray[np.float32]]]:
        """Each text's first `limit` tokens, and a vector for each."""
        return self._run(
            texts,
            limit,
            lambda tokens, out: (self._tokenizer.decode_tokens(tokens), np.array(out.last_hidden_state)[0]),
        )

    def _run(self, inputs: Sequence[EncoderInput], limit: int, read: Callable[[Any, Any], Any]) -> list[Any]:
        def forward(item: EncoderInput) -> Any:
            tokens = self._tokens(item, limit)
            return read(tokens, self._model.forward_batch([tokens.ids], token_type_ids=[tokens.type_ids]))

        distinct = list(dict.fromkeys(inputs))
        with ThreadPoolExecutor(self._threads) as pool:
            results = dict(zip(distinct, pool.map(forward, distinct), strict=True))
        return [results[item] for item in inputs]

    def _tokens(self, item: EncoderInput, limit: int) -> Any:
        from tokenizers import Truncation

        # A text's own "[SEP]" or "</s>" is read as text, and not as a mark between the two of a pair.
        return self._tokenizer.encode(
            _readable(item) if isinstance(item, str) else [_readable(text) for text in item],
            encode_special_tokens=True,
            padding=None,
            truncation=Truncation(max_length=limit),
        )


def _readable(text: str) -> str:
    """A text's start, with single spaces and no half of a surrogate pair, which the tokenizer refuses."""
    return " ".join(text[:MAX_CHARACTERS].encode(errors="replace").decode().split())
