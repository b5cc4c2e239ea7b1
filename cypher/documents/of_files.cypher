// The keys of the documents that were read from $files, but for feed items.
UNWIND $files AS file
MATCH (document:Document {file: file})
WHERE document.named_by <> 'feed'
RETURN collect(document.key) AS keys
