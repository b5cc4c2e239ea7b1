// Forget that $pairs of documents, given by their keys, were compared, and delete their links.
UNWIND $pairs AS pair
MATCH (a:Document {key: pair[0]})-[compared:COMPARED]-(b)
WHERE b.key = pair[1]
DELETE compared
WITH a, COLLECT { MATCH (b)-[:HAS_SENTENCE]->(sentence) RETURN sentence } AS theirs
MATCH (a)-[:HAS_SENTENCE]->()-[link:CST]-(sentence)
WHERE sentence IN theirs
DELETE link
