// The analyst's corrections in $collection.
MATCH (alias:Alias {collection: $collection})
RETURN alias.name AS name, alias.concept AS concept
ORDER BY name
