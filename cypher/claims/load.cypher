// The claims of the documents $keys, each with the matches that it has with documents of a higher key.
UNWIND $keys AS key
MATCH (document:Document {key: key})
USING INDEX SEEK document:Document(key)
MATCH (document)-[:HAS_ANALYSIS]->(analysis)
RETURN key, document.origin AS origin, analysis.claims AS claims,
       COLLECT {
         MATCH (document)-[compared:COMPARED]->(other)
         WHERE compared.matches IS NOT NULL
         RETURN [other.key, compared.matches]
       } AS matches
