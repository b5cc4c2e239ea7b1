// What people made: the aliases and judgements of $collection, or of all if it is null, and every reader's name.
RETURN
  COLLECT {
    MATCH (n:Alias) WHERE $collection IS NULL OR n.collection = $collection
    RETURN properties(n) ORDER BY n.collection, n.name
  } AS aliases,
  COLLECT {
    MATCH (n:Judgement) WHERE $collection IS NULL OR n.collection = $collection
    RETURN properties(n) ORDER BY n.collection, n.id
  } AS judgements,
  COLLECT { MATCH (n:Reader) RETURN n.name ORDER BY n.name } AS readers
