// The concepts that are related to one, in either direction.
// $collection: the collection to look in
// $concept: a concept's name, as `graphstore core` or the query `concepts` gives it
// $top = 30: how many to give
MATCH (:Concept {name: toLower($concept)})-[relation:RELATED_TO]-(other:Concept)
MATCH (document:Document {key: relation.document})-[:IN]->(:Collection {name: $collection})
RETURN other.name AS concept, count(DISTINCT document.origin) AS texts
ORDER BY texts DESC, concept
LIMIT $top
