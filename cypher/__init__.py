"""Every Cypher query that graphstore runs, one a file."""
