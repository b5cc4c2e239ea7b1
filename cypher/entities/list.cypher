// The $top most important entities of $collection: those of $kind, and those that go by the name $form, if given.
MATCH (collection:Collection {name: $collection})
RETURN COLLECT {
  MATCH (collection)-[:HAS_ENTITY]->(e)
  WHERE ($kind IS NULL OR e.kind = $kind) AND ($form IS NULL OR $form IN e.forms)
  WITH e ORDER BY e.weight DESC, e.name, e.kind, e.key LIMIT $top
  RETURN [e.name, e.kind, e.aliases, e.role, e.role_document, e.texts, e.sentences, e.key]
} AS entities
