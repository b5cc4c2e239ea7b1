// The ids of the $limit documents of $collection that best match any of the Lucene $terms.
// A term counts for more the fewer documents have it, and the more of a document's sentences do.
MATCH (collection:Collection {name: $collection})
WITH COUNT { (collection)<-[:IN]-() } AS size, collection
UNWIND $terms AS term
CALL (collection, term) {
  CALL db.index.fulltext.queryNodes('graphstore_sentence_text', term) YIELD node
  MATCH (node)<-[:HAS_SENTENCE]-(document:Document)
  WITH document, count(*) AS sentences
  WHERE (document)-[:IN]->(collection)
  RETURN collect([document.id, sentences]) AS holders
}
UNWIND holders AS holder
WITH holder[0] AS id, sum(log(1.0 + 1.0 * size / size(holders)) * holder[1] / (holder[1] + 1.0)) AS score
ORDER BY score DESC, id
LIMIT $limit
RETURN collect(id) AS ids
