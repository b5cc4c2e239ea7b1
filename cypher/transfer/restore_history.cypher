// Give imported documents what cannot be derived again: the time of their ingest, and any story's name that they bear.
UNWIND $rows AS row
MATCH (document:Document {key: row.key})
SET document.ingested_at = coalesce(datetime(row.time), document.ingested_at),
    document.story_label = row.label, document.story_texts = row.texts
