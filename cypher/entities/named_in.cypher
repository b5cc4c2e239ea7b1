// Each sentence of the documents $keys that names an entity, with the entity and the tokens where it surely stands.
UNWIND $keys AS key
MATCH (document:Document {key: key})
USING INDEX SEEK document:Document(key)
RETURN key, COLLECT {
  MATCH (document)-[:HAS_SENTENCE]->(sentence)-[names:NAMES]->(entity)
  RETURN [sentence.position, entity.name, entity.kind, entity.aliases, coalesce(names.tokens, [])]
  ORDER BY sentence.position, entity.key
} AS namings
