// Give the work on each of the collections $names a token. A change to its documents or aliases withdraws the token.
UNWIND $names AS name
MATCH (collection:Collection {name: name})
SET collection.resolution = coalesce(collection.resolution, randomUUID())
RETURN name, collection.resolution AS token
