// The folder of $collection is now $root. Each of $rows gives a document the new place of its file.
MATCH (collection:Collection {name: $collection})
SET collection.root = $root
WITH collection
UNWIND $rows AS row
MATCH (document:Document {key: row.key})
SET document.path = row.path, document.input = row.input, document.file = row.file
