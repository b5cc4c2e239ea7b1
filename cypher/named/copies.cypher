// Documents that are copies of one text, and so vote once.
// $collection: the collection to look in
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)
WITH document ORDER BY datetime(document.date).epochSeconds, document.id
WITH document.origin AS origin, collect(document.id) AS ids
WHERE size(ids) > 1
RETURN ids[0] AS first, ids[1..] AS copies
ORDER BY size(copies) DESC, first
