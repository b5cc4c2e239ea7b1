// The state and the analyzer of each of the full-text indexes that exists.
SHOW FULLTEXT INDEXES YIELD name, state, options
WHERE name IN ['graphstore_sentence_text', 'graphstore_document_names']
RETURN state, options.indexConfig.`fulltext.analyzer` AS analyzer
