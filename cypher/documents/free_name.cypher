// The first of $names that the folder or file $root has already, or else the first that is free.
UNWIND range(0, size($names) - 1) AS i
OPTIONAL MATCH (holder:Collection {name: $names[i]})
WITH i, holder
WHERE holder IS NULL OR holder.root = $root
RETURN $names[i] AS name ORDER BY holder IS NULL, i LIMIT 1
