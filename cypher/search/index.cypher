// The full-text index of sentences. The first search makes it, so that those who never search do not pay for it.
CREATE FULLTEXT INDEX graphstore_sentence_text IF NOT EXISTS FOR (n:Sentence) ON EACH [n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}
