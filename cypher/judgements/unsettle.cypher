// Mark the documents that the judgements $ids name, since the judgements bear on their differences.
UNWIND $ids AS id
MATCH (j:Judgement {id: id})
USING INDEX SEEK j:Judgement(id)
WITH j.collection AS name, collect(j.source_document) + collect(j.target_document) AS named
MATCH (collection:Collection {name: name})
USING INDEX SEEK collection:Collection(name)
MATCH (collection)<-[:IN]-(document)
WHERE document.id IN named
CREATE (document)-[:UNSETTLED {stamp: randomUUID()}]->(collection)
