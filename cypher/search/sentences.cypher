// The first $limit sentences that match $lucene and the regular expression $pattern, in $collection or anywhere, and
// how many there are in all. A document with no such sentence is a hit if its title or its id matches.
// Those that match $phrase come first, then the newest; $skip passes over that many.
// Lucene's own scores depend on what was once stored.
CALL () {
  CALL db.index.fulltext.queryNodes('graphstore_sentence_text', $lucene) YIELD node AS sentence
  MATCH (sentence)<-[:HAS_SENTENCE]-(document:Document)-[:IN]->(collection:Collection)
  WHERE $collection IS NULL OR collection.name = $collection
  WITH document, collection, CASE WHEN sentence.text =~ $pattern THEN sentence END AS sentence
  WHERE sentence IS NOT NULL
  RETURN document, collection, sentence, null AS field
  UNION ALL
  CALL db.index.fulltext.queryNodes('graphstore_document_names', $lucene) YIELD node AS document
  MATCH (document)-[:IN]->(collection:Collection)
  WHERE $collection IS NULL OR collection.name = $collection
  RETURN document, collection, null AS sentence,
         CASE WHEN document.title =~ $pattern THEN 'title' WHEN document.id =~ $pattern THEN 'id' END AS field
}
WITH document, collection, collect(sentence) AS sentences, max(field) AS field
UNWIND CASE WHEN sentences = [] AND field IS NOT NULL THEN [null] ELSE sentences END AS sentence
WITH collect([sentence, document, collection, field]) AS matches
RETURN size(matches) AS total, COLLECT {
  UNWIND matches AS found
  WITH found[0] AS s, found[1] AS d, found[2] AS c, CASE WHEN found[0] IS NULL THEN found[3] ELSE 'text' END AS field
  WITH s, d, c, field, coalesce(s.text, d[field]) AS text
  ORDER BY text =~ $phrase DESC, coalesce(s.kind, '') <> 'body', coalesce(d.date, '') DESC, c.name, d.id, s.position
  SKIP $skip LIMIT $limit
  RETURN d {.title, .source, .date, collection: c.name, document: d.id, field: field, text: text,
            position: coalesce(s.position, 0), start: coalesce(s.start, 0), end: coalesce(s.end, 0)}
} AS hits
