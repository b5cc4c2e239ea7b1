// The entities and events of $collection are current.
MATCH (collection:Collection {name: $collection})
SET collection.resolution = 'done'
