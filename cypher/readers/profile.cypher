// A reader's interests, and how much each of their markings covered. No row if there is no such reader.
MATCH (reader:Reader {name: $name})
RETURN
  reader.name AS name,
  COLLECT {
    MATCH (reader)-[:HAS]->(interest:Interest)
    RETURN properties(interest)
    ORDER BY interest.basis DESC, abs(interest.weight) DESC, interest.concept, interest.kind, interest.target
  } AS interests,
  COLLECT {
    MATCH (reader)-[:HAS]->(seen:Seen) WHERE seen.vetoed IS NULL
    WITH seen.mark AS mark, seen.collection AS collection, seen.whole AS whole,
      count(*) AS documents, sum(size(seen.sentences)) AS sentences
    RETURN {mark: mark, collection: collection, whole: whole, documents: documents, sentences: sentences}
    ORDER BY mark DESC, collection
  } AS read,
  COLLECT {
    MATCH (reader)-[:HAS]->(seen:Seen) WHERE seen.vetoed IS NOT NULL
    RETURN {mark: seen.mark, collection: seen.collection, sentence: seen.vetoed} ORDER BY seen.mark
  } AS vetoes
