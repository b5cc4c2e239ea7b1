// The collections that have a concept.
// $concept: a concept's name, as `graphstore core` or the query `concepts` gives it
MATCH (:Concept {name: toLower($concept)})<-[:HAS_CONCEPT]-(document:Document)-[:IN]->(collection:Collection)
RETURN collection.name AS collection, count(*) AS documents, min(document.day) AS first_day, max(document.day) AS last_day
ORDER BY documents DESC, collection
