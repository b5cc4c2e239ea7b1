// The ids of the $limit newest documents of $collection: among $ids or, where that is empty, among all.
MATCH (collection:Collection {name: $collection})<-[:IN]-(document)
WHERE $ids = [] OR document.id IN $ids
WITH document.id AS id, coalesce(document.date, '') AS date
ORDER BY date DESC, id
LIMIT $limit
RETURN collect(id) AS ids
