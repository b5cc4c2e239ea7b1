// Where the things that people made are: the collections that have aliases or judgements, and the readers' names.
RETURN
  COLLECT { MATCH (n:Alias|Judgement) RETURN DISTINCT n.collection AS name ORDER BY name } AS collections,
  COLLECT { MATCH (n:Reader) RETURN n.name AS name ORDER BY name } AS readers
