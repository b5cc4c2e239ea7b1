// All that is stored of a reader. No row if there is no such reader.
MATCH (reader:Reader {name: $name})
RETURN
  reader.name AS name,
  COLLECT {
    MATCH (reader)-[:HAS]->(interest:Interest)
    RETURN properties(interest)
    ORDER BY interest.basis DESC, abs(interest.weight) DESC, interest.concept, interest.kind, interest.target
  } AS interests,
  COLLECT {
    MATCH (reader)-[:HAS]->(seen:Seen)
    RETURN properties(seen) ORDER BY seen.mark, seen.collection, seen.document
  } AS seen
