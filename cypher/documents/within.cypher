// The documents of $collection whose paths start with one of $folders, but for feed items.
MATCH (:Collection {name: $collection})<-[:IN]-(d:Document)
WHERE d.named_by <> 'feed' AND any(folder IN $folders WHERE d.path STARTS WITH folder)
RETURN d.key AS key, d.id AS id, d.path AS path, d.named_by AS named_by, d.words AS words
ORDER BY id
