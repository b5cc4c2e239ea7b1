// Store $judgements, each a map of its properties. One with a known id replaces that judge's earlier verdict.
UNWIND $judgements AS judgement
MERGE (j:Judgement {id: judgement.id})
SET j = judgement
