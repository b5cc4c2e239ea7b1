// Drop the full-text indexes, so that they can be made anew.
DROP INDEX graphstore_sentence_text IF EXISTS;
DROP INDEX graphstore_document_names IF EXISTS
