"""Export and import: backups, and graphs for other tools."""

import os
from collections.abc import Iterable
from pathlib import Path

from graphstore import saving
from graphstore.api.documents import check_output
from graphstore.api.fetching import before_storing
from graphstore.api.readers import import_reader
from graphstore.api.session import Session
from graphstore.errors import UnreadableError, UsageError
from graphstore.model import backups as lines
from graphstore.model.backups import GraphFiles, Moved, Restored
from graphstore.model.reports import key_of

MOST_WORDS_IN_A_GRAPH = 1_000_000


def export(
    session: Session,
    path: str | os.PathLike[str],
    collection: str | None = None,
    *,
    readers: bool | None = None,
    overwrite: bool = False,
) -> Moved:
    """Back up the store, or one collection, as JSON Lines; compressed if the name ends in `.gz`.

    Aliases and judgements go with their collection. A backup of the store has every reader, and one of a collection
    only what was read in it. `readers=True` takes all readers whole, and `readers=False` none.
    """
    from graphstore.exports import backups

    check_output(session, path)
    with saving.created(Path(path).expanduser(), overwrite) as file:
        if collection is not None:
            session.documents(collection)
        return backups.write(session.database, file, collection, readers)


def import_(
    session: Session,
    path: str | os.PathLike[str],
    *,
    overwrite: bool = False,
    links: bool = True,
    models: Iterable[str] = (),
    workers: int | None = None,
) -> Restored:
    """Add what `export` wrote. The whole file is checked first, and an interrupted import can be run again.

    Where the store has a different thing of the same name, that is kept and reported, unless `overwrite` is true.
    `links`, `models` and `workers` are as for `ingest`.
    """
    from graphstore.exports import backups
    from graphstore.ingest import linking, restoring, writing
    from graphstore.ingest.pool import Pool
    from graphstore.parsing.analysis import models_by_language

    file, chosen = Path(path).expanduser(), models_by_language(models)
    if file.exists() and not file.is_file():
        raise UsageError(f"{file} is not a plain file; give the one that `graphstore export` wrote.")
    keys, names, made = set(), set(), []
    for number, line in backups.read(file):
        if not isinstance(line, lines.DocumentLine):
            made.append(line)
            continue
        try:
            if (key := key_of(line.collection, restoring.document_of(line).id)) in keys:
                raise UsageError(f"An earlier document has the id {line.id!r}.")
        except UsageError as error:
            raise UnreadableError(f"{file}, line {number}: {error} Nothing was imported.") from error
        keys.add(key)
        names.add(line.collection)

    before_storing(session, file.stat().st_size)
    restoration = restoring.Restoration(session.database, overwrite)
    for line in made:
        if isinstance(line, lines.ReaderLine) and (reader := restoration.merged(line)):
            import_reader(session, reader, replace=True)
    restoration.aliases(line for line in made if isinstance(line, lines.AliasLine))
    restoration.judgements([line for line in made if isinstance(line, lines.JudgementLine)])
    writing.rebuild(session.database)
    with Pool(workers) as pool:
        documents = (line for _, line in backups.read(file) if isinstance(line, lines.DocumentLine))
        restoration.documents(documents, len(keys), chosen, pool)
        roots = [(line.name, line.root) for line in made if isinstance(line, lines.CollectionLine)]
        session.database.write("transfer/restore_roots", rows=roots)
        if links:
            linking.refresh(session.database, sorted(names), pool)
            session._resolve(*names)
    return restoration.result


def export_graph(
    session: Session,
    path: str | os.PathLike[str],
    collection: str,
    ids: Iterable[str] | None = None,
    *,
    core: bool = False,
    overwrite: bool = False,
) -> GraphFiles:
    """Write the merged graph of a collection, or of some of its documents, as `.graphml` or `.csv`.

    Each concept and relation has its votes. With `core`, only those of the majority are written.
    """
    from graphstore.exports import graphs as formats
    from graphstore.store import entities, graphs

    file = Path(path).expanduser()
    if file.suffix.lower() not in (".graphml", ".csv"):
        raise UsageError(f"A graph's file must end in .graphml or .csv, and {file.name} does not.")
    check_output(session, file)
    saving.check_free(file, overwrite)
    session._resolve(collection)
    entries = session.documents(collection)
    if ids is not None:
        wanted = {report.key for report in session.reports(collection, [ids] if isinstance(ids, str) else ids)}
        entries = [entry for entry in entries if entry.key in wanted]
    if not core and sum(entry.words for entry in entries) > MOST_WORDS_IN_A_GRAPH:
        raise UsageError(f"A graph may cover {MOST_WORDS_IN_A_GRAPH:,} words; choose some with --document, or --core.")
    least = len({entry.origin for entry in entries}) // 2 + 1 if core else 1
    vote = graphs.vote(session.database, [entry.key for entry in entries], least)
    vote = vote.core(0.5) if core else vote
    if file.suffix.lower() == ".csv":
        written = formats.write_csv(vote, file, overwrite)
    else:
        named = entities.votes(session.database, collection, [entry.key for entry in entries])
        written = formats.write_graphml(vote, [entity for entity in named if entity.votes >= least], file, overwrite)
    return GraphFiles(list(map(str, written)), len(vote.concepts), len(vote.relations))
