// The story names that documents of $collection bear.
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)
WHERE document.story_label IS NOT NULL
RETURN document.id AS id, document.story_label AS label, document.story_texts AS texts
