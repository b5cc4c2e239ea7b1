// Tie imported collections to the folders that they were named after, unless they have one. Each row is [name, root].
UNWIND $rows AS row
MATCH (collection:Collection {name: row[0]})
SET collection.root = coalesce(collection.root, row[1])
