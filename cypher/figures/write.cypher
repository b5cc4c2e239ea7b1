// Give sentences a node for each quantity that they state. $documents has a key and, for each sentence that states
// any, its position and their properties. A document that has its figures already is left as it is.
UNWIND $documents AS row
MATCH (document:Document {key: row.key})
WHERE NOT EXISTS { (document)-[:HAS_SENTENCE]->()-[:STATES]->() }
MATCH (document)-[:HAS_SENTENCE]->(sentence:Sentence)
UNWIND row.sentences[toString(sentence.position)] AS properties
CREATE (sentence)-[:STATES]->(figure:Figure)
SET figure = properties
