// What an export keeps of the documents $keys: all but what can be derived again.
UNWIND $keys AS key
MATCH (d:Document {key: key})-[:IN]->(collection:Collection)
WHERE d.text IS NOT NULL
RETURN d {.id, .text, .title, .date, .source, .url, .language, .path, .pages, .named_by, .input, .model,
          .story_label, .story_texts, .scan,
          page_kind: coalesce(d.page_kind, 'page'), note_pages: coalesce(d.note_pages, []),
          ocr_pages: coalesce(d.ocr_pages, []), collection: collection.name, ingested_at: d.ingested_at.epochMillis} AS document
