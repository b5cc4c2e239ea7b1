// The documents $keys with their analyses and their collections' aliases.
UNWIND $keys AS key
MATCH (collection:Collection)<-[:IN]-(document:Document {key: key})-[:HAS_ANALYSIS]->(analysis:Analysis)
RETURN document {.id, .text, .title, .date, .source, .url, .language, .path, .pages, .named_by, .scan,
                 page_kind: coalesce(document.page_kind, 'page'), note_pages: coalesce(document.note_pages, []),
                 ocr_pages: coalesce(document.ocr_pages, []), collection: collection.name} AS document,
       document.origin AS origin, document.input AS input, document.model AS model,
       document.analysis AS version, analysis.data AS analysis,
       COLLECT { MATCH (alias:Alias {collection: collection.name}) RETURN [alias.name, alias.concept] } AS aliases
