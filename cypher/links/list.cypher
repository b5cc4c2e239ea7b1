// The links from the documents $keys, and to them if $incoming, that have one of $types and $least confidence.
UNWIND $keys AS key
MATCH (:Document {key: key})-[:HAS_SENTENCE]->(own)-[link:CST]-()
WITH own, link, startNode(link) AS source, endNode(link) AS target
WHERE ($incoming OR source = own) AND link.type IN $types AND link.confidence >= $least
MATCH (a)-[:HAS_SENTENCE]->(source), (b)-[:HAS_SENTENCE]->(target)
RETURN collect([link.type, a.id, source.position, b.id, target.position, link.confidence, link.evidence,
                coalesce(link.judged, false), source.text, target.text]) AS links
