// What ingest found in each document of $collection.
MATCH (collection:Collection {name: $collection})
RETURN COLLECT {
  MATCH (collection)<-[:IN]-(document)-[:HAS_ANALYSIS]->(analysis)
  WHERE analysis.findings IS NOT NULL
  RETURN [document.key, document.id, document.origin, coalesce(document.date, ''), analysis.findings]
} AS documents
