// Give a reader a new name.
MATCH (reader:Reader {name: $name})
SET reader.name = $new
RETURN reader.name AS name
