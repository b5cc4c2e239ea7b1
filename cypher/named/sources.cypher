// Each source, with its number of documents and distinct texts, and its first and last day.
// $collection: the collection to look in
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)
RETURN document.source AS source, count(*) AS documents, count(DISTINCT document.origin) AS texts,
       min(document.day) AS first_day, max(document.day) AS last_day
ORDER BY documents DESC, source
