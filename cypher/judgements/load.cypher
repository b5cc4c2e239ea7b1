// The judgements of $collection. Each side is a document's id and the hashes of its sentences.
MATCH (j:Judgement {collection: $collection})
RETURN j.collection AS collection, j.judge AS judge, j.type AS type, j.verdict AS verdict, j.about AS about,
  {document: j.source_document, sentences: j.source_sentences} AS source,
  {document: j.target_document, sentences: j.target_sentences} AS target
ORDER BY j.source_document, j.target_document, j.id
