// Store documents' claims, and give sentences a node for each quantity that they state. $documents has a key, the
// claims and, by position, the properties of each sentence's figures. A document that has its figures keeps them.
UNWIND $documents AS row
MATCH (document:Document {key: row.key})
MATCH (document)-[:HAS_ANALYSIS]->(analysis)
SET analysis.claims = row.claims
// Counting each sentence's edges, since a plan made for an empty store would look through all figures for a match.
WITH row, COLLECT { MATCH (document)-[:HAS_SENTENCE]->(sentence) RETURN sentence } AS sentences
WHERE none(sentence IN sentences WHERE COUNT { (sentence)-[:STATES]->() } > 0)
UNWIND sentences AS sentence
UNWIND row.sentences[toString(sentence.position)] AS properties
CREATE (sentence)-[:STATES]->(figure:Figure)
SET figure = properties
