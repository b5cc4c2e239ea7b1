"""Files of a model on the Hugging Face hub, at a pinned revision and checked against their hashes."""

import os
from pathlib import Path

from msgspec import Struct

from graphstore.errors import SetupError


class PinnedModel(Struct, frozen=True):
    """A repository on the hub, one of its commits, the SHA-256 of each file that is needed, and their size."""

    repository: str
    revision: str
    files: dict[str, str]
    megabytes: int = 0

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


def download(model: PinnedModel, folder: Path) -> None:
    """Put the model's files in `folder`. The hub's own client gives only their addresses and its settings."""
    from huggingface_hub import constants, hf_hub_url

    from graphstore.runtime import network

    if constants.HF_HUB_OFFLINE:
        raise SetupError("HF_HUB_OFFLINE is set")
    origin = network.Origin("the Hugging Face hub", "HF_ENDPOINT", constants.HF_HUB_DOWNLOAD_TIMEOUT)
    endpoint = os.environ.get(origin.variable, "").rstrip("/") or None
    files = [
        network.RemoteFile(
            hf_hub_url(model.repository, name, revision=model.revision, endpoint=endpoint), folder / name, sha256
        )
        for name, sha256 in model.files.items()
    ]
    network.download(origin, files, model.name, model.megabytes * 10**6 or None)


def check(model: PinnedModel, folder: Path) -> None:
    """Raise `SetupError` unless `folder` holds the very files that are pinned."""
    from graphstore.runtime.network import is_whole

    for name, sha256 in model.files.items():
        if not is_whole(folder / name, sha256):
            raise SetupError(f"{folder / name} is missing or does not have the expected SHA-256")
