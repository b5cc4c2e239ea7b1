// Every collection with its size. It is stale while some of its documents wait for their links.
MATCH (collection:Collection)
RETURN collection.name AS name, COUNT { (collection)<-[:IN]-() } AS documents,
       EXISTS { (collection)<-[:PENDING|UNSETTLED]-() } AS stale, collection.root AS root
ORDER BY name
