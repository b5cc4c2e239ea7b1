// The spaCy model that each language of $collection was parsed with.
MATCH (document:Document)-[:IN]->(:Collection {name: $collection})
RETURN document.language AS language, max(document.model) AS model
