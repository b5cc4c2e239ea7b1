// Those of the collections $names whose entities and events are not current, with their sizes.
UNWIND $names AS name
MATCH (collection:Collection {name: name})
WHERE coalesce(collection.resolution, '') <> 'done'
RETURN name, COUNT { (collection)<-[:IN]-() } AS size
