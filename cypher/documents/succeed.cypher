// Each of $pairs is the key of a document and that of its successor, which takes what cannot be derived again.
UNWIND $pairs AS pair
MATCH (old:Document {key: pair[0]}), (new:Document {key: pair[1]})
SET new.ingested_at = old.ingested_at, new.story_label = old.story_label, new.story_texts = old.story_texts
