// Give the folder or file $root the first of $names that it has already, or else the first that is free.
UNWIND range(0, size($names) - 1) AS i
OPTIONAL MATCH (holder:Collection {name: $names[i]})
WITH i, holder
WHERE holder IS NULL OR holder.root = $root
WITH $names[i] AS name ORDER BY holder IS NULL, i LIMIT 1
MERGE (collection:Collection {name: name})
SET collection.root = $root
RETURN name
