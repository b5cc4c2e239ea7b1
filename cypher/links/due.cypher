// The size of each of the collections $names, the window that its links were made with, and what is still to do.
UNWIND $names AS name
MATCH (collection:Collection {name: name})
RETURN name, COUNT { (collection)<-[:IN]-() } AS size, coalesce(collection.window, 0) AS window,
       EXISTS { (collection)<-[:PENDING]-() } AS pending, EXISTS { (collection)<-[:UNSETTLED]-() } AS unsettled
