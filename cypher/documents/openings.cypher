// The first $length characters of each document that has one of $keys.
UNWIND $keys AS key
MATCH (document:Document {key: key})
USING INDEX SEEK document:Document(key)
RETURN document.id AS id, left(document.text, $length) AS text
