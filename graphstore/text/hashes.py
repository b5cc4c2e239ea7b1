"""The hashes by which documents and sentences are known. They are stored, so they must never change."""

from hashlib import blake2b

import msgspec

from graphstore.text.words import letters


def digest(*parts: str) -> str:
    """A short, stable hash of exactly these strings."""
    return blake2b(msgspec.msgpack.encode(parts), digest_size=12).hexdigest()


def fingerprint(text: str) -> str:
    """The hash by which a sentence is known wherever it is copied to."""
    return digest(letters(text))
