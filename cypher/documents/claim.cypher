// Make the collection $name for the folder or file $root. There is no row if the name is another's.
MERGE (collection:Collection {name: $name})
ON CREATE SET collection.root = $root
WITH collection WHERE collection.root = $root
RETURN collection.name AS name
