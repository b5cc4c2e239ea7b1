"""The private Neo4j server, and the downloads that graphstore needs."""
