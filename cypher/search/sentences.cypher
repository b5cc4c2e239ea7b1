// The first $limit sentences that match $lucene, in $collection or anywhere, and how many there are in all.
// Those with $phrase as typed come first, then the newest. Lucene's own scores depend on what was once stored.
CALL db.index.fulltext.queryNodes('graphstore_sentence_text', $lucene) YIELD node AS sentence
MATCH (sentence)<-[:HAS_SENTENCE]-(document:Document)-[:IN]->(collection:Collection)
WHERE $collection IS NULL OR collection.name = $collection
WITH collect([sentence, document, collection]) AS matches
RETURN size(matches) AS total, COLLECT {
  UNWIND matches AS found
  WITH found[0] AS s, found[1] AS d, found[2] AS c
  WITH s, d, c
  ORDER BY toLower(s.text) CONTAINS $phrase DESC, s.kind <> 'body', coalesce(d.date, '') DESC, c.name, d.id, s.position
  LIMIT $limit
  RETURN s {.position, .start, .end, .text,
            collection: c.name, document: d.id, title: d.title, source: d.source, date: d.date}
} AS hits
