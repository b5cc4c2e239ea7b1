// What ingest found in each document of $collection, or in those with the $keys.
MATCH (collection:Collection {name: $collection})
RETURN COLLECT {
  MATCH (collection)<-[:IN]-(document)-[:HAS_ANALYSIS]->(analysis)
  WHERE ($keys IS NULL OR document.key IN $keys) AND analysis.findings IS NOT NULL
  RETURN [document.key, document.id, document.origin, coalesce(document.date, ''), analysis.findings]
} AS documents
