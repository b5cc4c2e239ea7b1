// How many documents $collection has and, if they are no more than $most, their ids.
OPTIONAL MATCH (collection:Collection {name: $collection})
WITH collection, coalesce(COUNT { (collection)<-[:IN]-() }, 0) AS size
RETURN size, CASE WHEN size <= $most THEN [(collection)<-[:IN]-(document) | document.id] END AS ids
