// The stored documents that have one of $keys, or that were read from one of $inputs.
CALL () {
  UNWIND $keys AS key MATCH (document:Document {key: key}) RETURN document
  UNION
  UNWIND $inputs AS input MATCH (document:Document {input: input}) RETURN document
}
RETURN document.key AS key, document.id AS id, document.input AS input, document.path AS path, document.url AS url,
       document.hash AS hash, document.model AS model, document.language AS language, document.scan AS scan,
       coalesce(document.pages, []) + coalesce(document.note_pages, []) + coalesce(document.ocr_pages, []) AS paging
