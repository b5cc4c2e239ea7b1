// What later reports added to one document.
// $collection: the collection to look in
// $document: the document's id
MATCH (:Collection {name: $collection})<-[:IN]-(:Document {id: $document})-[:HAS_SENTENCE]->(earlier:Sentence)
MATCH (earlier)<-[link:CST]-(later:Sentence)<-[:HAS_SENTENCE]-(other:Document)
WHERE link.type IN ['follow_up', 'fulfillment']
WITH * ORDER BY earlier.position, other.day, other.id, later.position, link.type
RETURN earlier.text AS earlier, link.type AS type, other.day AS day, other.id AS document, later.text AS later
