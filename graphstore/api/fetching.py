"""Fetch programs and models ahead of their use, and ready the private server for a load."""

from collections.abc import Iterable

from graphstore import settings
from graphstore.api.session import Session
from graphstore.model.server import Fetched

LARGE_LOAD = 15_000_000
"""Bytes of text, or about two and a half million words."""


def fetch(session: Session, models: Iterable[str] = ()) -> Fetched:
    """Put all that graphstore may need into the cache, which then serves a machine of this kind with no network.

    `models` names spaCy models to add to the English and Chinese ones. Java, Tesseract and the models are fetched even
    if this machine has its own, since the other may not.
    """
    from graphstore.meaning import models as encoders
    from graphstore.parsing.analysis import MODELS
    from graphstore.runtime import cache, programs, tesseract
    from graphstore.runtime import models as spacy_models

    parsers = map(spacy_models.part, dict.fromkeys([*MODELS.values(), *models]))
    parts = [programs.NEO4J, programs.JAVA, *parsers, *map(encoders.part, encoders.PINNED), tesseract.PART]
    new = [part.name for part in parts if not part.folder.is_dir()]
    cache.fetch(part._replace(optional=False) for part in parts)
    return Fetched(str(settings.cache()), [part.name for part in parts], new)


def before_storing(session: Session, size: int, *, english: bool = True, briefing: bool = False) -> None:
    """On a first run, fetch side by side all that the command will need. `size` is the load's, in bytes of text."""
    from graphstore.meaning import models as encoders
    from graphstore.parsing.analysis import MODELS
    from graphstore.runtime import cache, private, programs
    from graphstore.runtime import models as spacy_models

    needed = [] if session.server or private.running(session.home) else programs.missing()
    if english and (needed or not settings.cache().exists()):
        parsers = [] if spacy_models.at_hand(MODELS["en"]) else [spacy_models.part(MODELS["en"])]
        cache.fetch(needed, ahead=[*parsers, *(encoders.missing("entail") if briefing else [])])
    if size >= LARGE_LOAD and not session.server:
        private.optimise(session.home)
