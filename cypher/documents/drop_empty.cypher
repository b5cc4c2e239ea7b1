// Delete those of the collections $names that have no documents.
UNWIND $names AS name
MATCH (collection:Collection {name: name})
WHERE NOT (collection)<-[:IN]-()
DETACH DELETE collection
