"""Group a collection into stories."""

from collections.abc import Iterable, Iterator

from graphstore.api.base import Base
from graphstore.errors import DatabaseError, NotFoundError
from graphstore.model.documents import Report
from graphstore.model.reports import key_of
from graphstore.model.stories import Story
from graphstore.notices import log, progress
from graphstore.store import documents
from graphstore.store.stories import load_names, save_names


class Stories(Base):
    def stories(self, collection: str, ids: Iterable[str] | None = None) -> list[Story]:
        """The stories of a collection, or of some of its documents, by falling number of distinct texts.

        Each document is in exactly one. A label is saved when it is first given, and lasts as reports are added.
        """
        from graphstore.stories.grouping import group

        self._refresh(collection)
        wanted = [entry.id for entry in self.documents(collection)] if ids is None else sorted(set(ids))
        known = load_names(self.database, collection)
        found, names = group(self._each_report(collection, wanted), known)
        if ids is not None and (missing := set(wanted).difference(*(story.documents for story in found))):
            raise NotFoundError(f"'{collection}' has no document '{min(missing)}'; `graphstore list` shows the ids.")
        # A briefing of one story shows no label, so it need not wait for the write lock.
        if ids is None or len(found) > 1:
            try:
                save_names(self.database, collection, {id: name for id, name in names.items() if known.get(id) != name})
            except DatabaseError as error:
                log.warning("The stories' labels were not saved, and may change. %s", error)
        return found

    def story(self, collection: str, name: str | int) -> Story:
        """One story: by its number in `stories` (from 1), its label, or words that only its label has."""
        from graphstore.stories.grouping import pick

        return pick(self.stories(collection), name)

    def _each_report(self, collection: str, ids: list[str]) -> Iterator[Report]:
        with progress("Reading", len(ids), "documents") as advance:
            for report in documents.load(self.database, (key_of(collection, id) for id in ids)):
                yield report
                advance(1)
