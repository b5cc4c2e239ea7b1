// The names of all readers.
MATCH (reader:Reader)
RETURN reader.name AS name
ORDER BY name
