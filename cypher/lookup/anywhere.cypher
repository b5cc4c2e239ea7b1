// The concepts of any collection whose names begin with $start.
MATCH (concept:Concept)
USING INDEX SEEK concept:Concept(name)
WHERE concept.name STARTS WITH $start
RETURN collect(concept.name) AS names
