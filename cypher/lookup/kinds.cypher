// The concepts that documents of $collection call a kind of any of $names, other than people's names.
UNWIND $names AS name
MATCH (concept:Concept {name: name})<-[isa:ISA]-(kind)
USING INDEX SEEK concept:Concept(name)
MATCH (document:Document {key: isa.document})-[:IN]->(collection)
USING INDEX SEEK document:Document(key)
WHERE collection.name = $collection
  AND NOT 'person' IN [(kind)<-[:KNOWN_AS]-(e)<-[:HAS_ENTITY]-(own) WHERE own = collection | e.kind]
RETURN DISTINCT kind.name AS name ORDER BY name
