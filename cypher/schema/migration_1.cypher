// Format 1: constraints and indexes. Neo4j's own tools run such a list of statements too.
CREATE CONSTRAINT graphstore_store IF NOT EXISTS FOR (n:Store) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT graphstore_collection IF NOT EXISTS FOR (n:Collection) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT graphstore_document IF NOT EXISTS FOR (n:Document) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT graphstore_concept IF NOT EXISTS FOR (n:Concept) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT graphstore_reader IF NOT EXISTS FOR (n:Reader) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT graphstore_judgement IF NOT EXISTS FOR (n:Judgement) REQUIRE n.id IS UNIQUE;
CREATE INDEX graphstore_document_input IF NOT EXISTS FOR (n:Document) ON (n.input);
CREATE INDEX graphstore_document_file IF NOT EXISTS FOR (n:Document) ON (n.file);
CREATE INDEX graphstore_document_origin IF NOT EXISTS FOR (n:Document) ON (n.origin);
CREATE INDEX graphstore_alias IF NOT EXISTS FOR (n:Alias) ON (n.collection);
CREATE INDEX graphstore_judgement_collection IF NOT EXISTS FOR (n:Judgement) ON (n.collection);
CREATE INDEX graphstore_isa IF NOT EXISTS FOR ()-[r:ISA]-() ON (r.document);
CREATE INDEX graphstore_related_to IF NOT EXISTS FOR ()-[r:RELATED_TO]-() ON (r.document);
CREATE INDEX graphstore_filed IF NOT EXISTS FOR ()-[r:FILED]-() ON (r.place);
