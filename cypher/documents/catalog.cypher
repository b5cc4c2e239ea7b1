// What is known of each document of $collection, without its text. No row means that there is no such collection.
MATCH (collection:Collection {name: $collection})
RETURN COLLECT {
  MATCH (d:Document)-[:IN]->(collection)
  RETURN d {.key, .id, .title, .date, .source, .url, .language, .path, .named_by, .origin, .hash, .words}
  ORDER BY d.id
} AS documents
