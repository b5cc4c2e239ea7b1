// What later reports added to one document.
// $collection: the collection to look in
// $document: the document's id
MATCH (:Collection {name: $collection})<-[:IN]-(:Document {id: $document})-[:HAS_SENTENCE]->(earlier:Sentence)
MATCH (earlier)<-[link:CST]-(later:Sentence)<-[:HAS_SENTENCE]-(other:Document)
WHERE link.type IN ['follow_up', 'fulfillment']
CALL (link, earlier, later, other) {
  MATCH (j:Judgement {collection: $collection})
  USING INDEX SEEK j:Judgement(collection)
  WHERE link.type = 'fulfillment' AND j.type = link.type AND j.source_document = other.id
    AND later.hash IN j.source_sentences AND j.target_document = $document AND earlier.hash IN j.target_sentences
  RETURN sum(CASE j.verdict WHEN 'confirmed' THEN 1 ELSE -1 END) AS support
}
WITH * WHERE support >= 0
WITH * ORDER BY earlier.position, other.day, other.id, later.position, link.type
RETURN earlier.text AS earlier, link.type AS type, other.day AS day, other.id AS document, later.text AS later
