// A shortest way from one concept to another, of up to six steps, with a sentence that states each step.
// $collection: the collection to look in
// $concept: a concept, or a list of them
// $to: the other end
// $avoid = "": concepts not to go through, with commas between them; graphstore adds the everyday words
WITH COLLECT { MATCH (:Collection {name: $collection})<-[:IN]-(document) RETURN document.key } AS keys,
     [name IN [] + $concept | toLower(name)] AS froms, [name IN [] + $to | toLower(name)] AS tos,
     COLLECT { UNWIND [] + $avoid AS names UNWIND split(names, ',') AS name RETURN toLower(trim(name)) } AS avoided
UNWIND froms[..6] AS first
UNWIND tos[..6] AS last
MATCH (from:Concept {name: first}), (to:Concept {name: last})
USING INDEX SEEK from:Concept(name)
USING INDEX SEEK to:Concept(name)
WHERE from <> to
MATCH path = shortestPath((from)-[:ISA|RELATED_TO*..6]-(to))
WHERE all(node IN nodes(path) WHERE node = from OR node = to OR NOT node.name IN avoided)
  // That two names end in the same word is no tie between them.
  AND all(relation IN relationships(path) WHERE relation.document IN keys
          AND (endNode(relation) IN [from, to] OR endNode(relation).name CONTAINS ' '
               OR NOT startNode(relation).name ENDS WITH ' ' + endNode(relation).name))
WITH path ORDER BY length(path), [node IN nodes(path) | node.name] LIMIT 1
UNWIND range(1, length(path)) AS step
WITH step, relationships(path)[step - 1] AS relation
MATCH (document:Document {key: relation.document})-[:HAS_SENTENCE]->(sentence)
USING INDEX SEEK document:Document(key)
WHERE sentence.position = relation.sentences[0]
RETURN step, startNode(relation).name AS source, toLower(type(relation)) AS kind, endNode(relation).name AS target,
       document.id AS document, sentence.text AS text
ORDER BY step
