// The keys of the documents whose claims are matched with those of the documents $keys, or that are their copies.
UNWIND $keys AS key
MATCH (document:Document {key: key})
USING INDEX SEEK document:Document(key)
MATCH (document)-[compared:COMPARED]-(other)
WHERE compared.matches IS NOT NULL OR compared.copy
RETURN collect(DISTINCT other.key) AS keys
