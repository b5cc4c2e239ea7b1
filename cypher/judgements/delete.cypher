// Delete the judgements that have these $ids.
UNWIND $ids AS id
MATCH (j:Judgement {id: id})
DELETE j
