// Set the origins of documents, given as [key, origin] in $origins.
UNWIND $origins AS row
MATCH (document:Document {key: row[0]})
SET document.origin = row[1]
