// The keys of the documents that were read from $files, with feed items only if $feeds.
UNWIND $files AS file
MATCH (document:Document {file: file})
WHERE $feeds OR document.named_by <> 'feed'
RETURN collect(document.key) AS keys
