"""The one object that users call."""

from graphstore.api.briefings import Briefings
from graphstore.api.documents import Documents
from graphstore.api.evaluation import Evaluation
from graphstore.api.figures import Figures
from graphstore.api.graphs import Graphs
from graphstore.api.judgements import Judgements
from graphstore.api.links import Links
from graphstore.api.provenance import Provenance
from graphstore.api.queries import Queries
from graphstore.api.readers import Readers
from graphstore.api.server import Server
from graphstore.api.stories import Stories
from graphstore.api.training import Training
from graphstore.api.transfer import Transfer


class GraphStore(
    Training,
    Evaluation,
    Provenance,
    Briefings,
    Transfer,
    Server,
    Queries,
    Readers,
    Stories,
    Figures,
    Links,
    Judgements,
    Graphs,
    Documents,
):
    """A store of document graphs in Neo4j. It does all that the command line does.

    >>> with GraphStore() as store:
    ...     print(store.brief("reports/"))
    """
