// One row if the full-text index can be used.
SHOW FULLTEXT INDEXES YIELD name, state WHERE name = 'graphstore_sentence_text' AND state = 'ONLINE'
