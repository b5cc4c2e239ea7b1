"""Files of a model on the Hugging Face hub, at a pinned revision and checked against their hashes."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from graphstore.errors import SetupError


class PinnedModel(Struct, frozen=True):
    """A repository on the hub, one of its commits, and the SHA-256 of each file that is needed."""

    repository: str
    revision: str
    files: dict[str, str]

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


def download(model: PinnedModel, folder: Path) -> None:
    """Put the model's files in `folder`. Those that an earlier attempt left whole are kept."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub
    from huggingface_hub import constants, errors

    # The variable is read on import, which the calling program may have done already.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    for name in model.files:
        if _is_whole(model, folder / name):
            continue
        (folder / name).unlink(missing_ok=True)
        try:
            # A download is retried for half a minute, which each command on a machine with no network would wait out.
            with suppress(errors.HfHubHTTPError):
                address = huggingface_hub.hf_hub_url(model.repository, name, revision=model.revision)
                huggingface_hub.get_hf_file_metadata(address, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
            huggingface_hub.hf_hub_download(
                model.repository,
                name,
                revision=model.revision,
                local_dir=folder,
                token=False,
            )
        except Exception as error:  # The client passes on the errors of each library that it downloads with.
            raise SetupError(f"the Hugging Face hub did not send {name}") from error
    check(model, folder)


def check(model: PinnedModel, folder: Path) -> None:
    """Raise `SetupError` unless `folder` holds the very files that are pinned."""
    for name in model.files:
        if not _is_whole(model, folder / name):
            raise SetupError(f"{folder / name} is missing or does not have the expected SHA-256")


def _is_whole(model: PinnedModel, path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == model.files[path.name]
