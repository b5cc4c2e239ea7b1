"""Which model does each job, and where it is kept."""

import shutil
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Literal

from graphstore import settings
from graphstore.runtime import hub
from graphstore.runtime.cache import Download, fetched
from graphstore.runtime.hub import PinnedModel

EncoderJob = Literal["entail", "rank", "embed", "extract"]

CONVERSION = 1
"""Raise this when `conversion` writes something else, so that models and stored verdicts are made again."""

_converting = Lock()
"""Models are fetched side by side, but a conversion takes much memory."""

PINNED: dict[EncoderJob, PinnedModel] = {
    "entail": PinnedModel(
        "cross-encoder/nli-MiniLM2-L6-H768",
        "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
        {
            "config.json": "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3",
            "tokenizer.json": "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
            "model.safetensors": "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
        },
        megabytes=330,
    ),
    "rank": PinnedModel(
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        {
            "config.json": "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
            "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
            "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        },
        megabytes=92,
    ),
    "embed": PinnedModel(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {
            "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
            "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
        megabytes=91,
    ),
    "extract": PinnedModel(
        "deepset/tinyroberta-squad2",
        "12b287c9df677e28b07f0a023850dba68c997dbf",
        {
            "config.json": "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67",
            "tokenizer.json": "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
            "model.safetensors": "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
        },
        megabytes=327,
    ),
}


def identifier(job: EncoderJob) -> str:
    """Names the model that does a job. A verdict that is stored under another identifier is out of date."""
    model = PINNED[job]
    return f"{model.name}-{model.revision[:8]}-{CONVERSION}"


def locate(job: EncoderJob) -> Path:
    """The folder of a job's converted model: in the folder that `GRAPHSTORE_MODELS` names, or else in the cache."""
    return _supplied(identifier(job)) or fetched(part(job))


def missing(*jobs: EncoderJob) -> list[Download]:
    """What has to be fetched or converted for these jobs."""
    return [part(job) for job in jobs if not (_supplied(identifier(job)) or part(job).folder.is_dir())]


def part(job: EncoderJob) -> Download:
    model = PINNED[job]
    size = None if _supplied(model.name) else model.megabytes
    remedy = f"set GRAPHSTORE_MODELS to a folder that holds {model.name}"
    return Download(
        identifier(job), f"the model {model.repository}", size, partial(_prepare, model), remedy, optional=True
    )


def _supplied(name: str) -> Path | None:
    return folder / name if (folder := settings.models()) and (folder / name).is_dir() else None


def _prepare(model: PinnedModel, draft: Path) -> None:
    from graphstore.meaning.conversion import convert

    if source := _supplied(model.name):
        hub.check(model, source)
    else:
        source = draft / "download"
        hub.download(model, source)
    with _converting:
        convert(source, draft)
    shutil.rmtree(draft / "download", ignore_errors=True)
