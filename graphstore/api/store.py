"""The one object that users call."""

from graphstore.api import answers as _answers
from graphstore.api import briefings as _briefings
from graphstore.api import corrections as _corrections
from graphstore.api import documents as _documents
from graphstore.api import entities as _entities
from graphstore.api import evaluation as _evaluation
from graphstore.api import events as _events
from graphstore.api import excerpts as _excerpts
from graphstore.api import fetching as _fetching
from graphstore.api import figures as _figures
from graphstore.api import graphs as _graphs
from graphstore.api import judgements as _judgements
from graphstore.api import links as _links
from graphstore.api import provenance as _provenance
from graphstore.api import queries as _queries
from graphstore.api import readers as _readers
from graphstore.api import server as _server
from graphstore.api import stories as _stories
from graphstore.api import training as _training
from graphstore.api import transfer as _transfer
from graphstore.api import vetoes as _vetoes
from graphstore.api.session import Session


class GraphStore(Session):
    """A store of document graphs in Neo4j. It does all that the command line does.

    >>> with GraphStore() as store:
    ...     print(store.brief("reports/"))
    """

    # Each method is the function that its line names. Those of the connection are in `Session`.
    ingest = _documents.ingest
    collections = _documents.collections
    collection_name = _documents.collection_name
    openings = _excerpts.openings
    replace_document = _corrections.replace_document
    remove = _documents.remove
    rename = _documents.rename
    check_output = _documents.check_output
    aliases = _documents.aliases
    alias = _documents.alias
    split = _documents.split
    unalias = _documents.unalias

    summarize = _briefings.summarize
    brief = _briefings.brief
    ask = _answers.ask

    report = _graphs.report
    graph = _graphs.graph
    compare = _graphs.compare
    cohesion = _graphs.cohesion
    core = _graphs.core

    readers = _readers.readers
    reader = _readers.reader
    like = _readers.like
    dislike = _readers.dislike
    forget = _readers.forget
    feedback = _readers.feedback
    suggest = _readers.suggest
    sample = _readers.sample
    expand = _readers.expand
    mark_read = _readers.mark_read
    mark_sentence_read = _readers.mark_sentence_read
    mark_briefing_read = _readers.mark_briefing_read
    mark_unread = _readers.mark_unread
    veto = _vetoes.veto
    unveto = _vetoes.unveto
    export_reader = _readers.export_reader
    import_reader = _readers.import_reader
    markings = _excerpts.markings
    remove_marking = _corrections.remove_marking
    set_interests = _corrections.set_interests
    rename_reader = _corrections.rename_reader
    delete_reader = _readers.delete_reader

    links = _links.links
    iter_links = _links.iter_links
    agreeing = _links.agreeing
    detected_links = _links.detected_links

    differences = _figures.differences
    figures = _figures.figures

    entities = _entities.entities
    who = _entities.who
    chronology = _events.chronology
    save_chronology = _events.save_chronology

    stories = _stories.stories
    story = _stories.story

    trace = _provenance.trace

    judge = _judgements.judge
    judge_difference = _judgements.judge_difference
    judgements = _judgements.judgements
    delete_judgements = _judgements.delete_judgements
    dismissed_differences = _corrections.dismissed_differences
    reopen_difference = _corrections.reopen_difference
    judge_name = _corrections.judge_name
    judgement_records = _judgements.judgements_by
    revert_judgements = _corrections.revert_judgements
    import_sentrel = _judgements.import_sentrel
    export_sentrel = _judgements.export_sentrel

    score = _evaluation.score
    extract = _evaluation.extract
    rank = _evaluation.rank
    agreement = _evaluation.agreement

    train = _training.train

    named_queries = _queries.named_queries
    named_query = _queries.named_query
    query = _queries.query
    search = _queries.search
    py2neo_graph = _queries.py2neo_graph
    py2neo_subgraph = _queries.py2neo_subgraph

    export = _transfer.export
    import_ = _transfer.import_
    export_graph = _transfer.export_graph

    start_server = _server.start_server
    stop_server = _server.stop_server
    server_status = _server.server_status
    purge = _server.purge
    fetch = _fetching.fetch
