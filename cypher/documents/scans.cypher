// The documents that OCR gave from $files, each with the hash of its file as it was then.
UNWIND $files AS file
MATCH (document:Document {file: file})
WHERE document.scan IS NOT NULL
RETURN document.key AS key, document.path AS path, document.scan AS scan
