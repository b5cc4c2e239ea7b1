// The names of the collections that have aliases or judgements, which outlive their documents.
RETURN COLLECT { MATCH (n:Alias|Judgement) RETURN DISTINCT n.collection AS name ORDER BY name } AS names
