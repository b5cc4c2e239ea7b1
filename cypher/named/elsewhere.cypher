// The collections that have a concept.
// $concept: a concept, or a list of them
UNWIND [] + $concept AS name
MATCH (concept:Concept {name: toLower(name)})<-[:HAS_CONCEPT]-(document)-[:IN]->(collection)
USING INDEX SEEK concept:Concept(name)
RETURN collection.name AS collection, count(DISTINCT document) AS documents,
       min(document.day) AS first_day, max(document.day) AS last_day
ORDER BY documents DESC, collection
