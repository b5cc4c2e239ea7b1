// The full-text indexes. The first search makes them, so that those who never search do not pay for them.
CREATE FULLTEXT INDEX graphstore_sentence_text IF NOT EXISTS FOR (n:Sentence) ON EACH [n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}};
CREATE FULLTEXT INDEX graphstore_document_names IF NOT EXISTS FOR (n:Document) ON EACH [n.title, n.id]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}}
