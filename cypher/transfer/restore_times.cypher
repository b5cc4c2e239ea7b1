// Give imported documents the times of their first ingest. Each row is [key, time].
UNWIND $rows AS row
MATCH (document:Document {key: row[0]})
SET document.ingested_at = datetime(row[1])
