// Note that the migrations up to $version have run.
MERGE (store:Store {name: 'graphstore'})
ON CREATE SET store.analysis = $analysis
SET store.version = CASE WHEN store.version > $version THEN store.version ELSE $version END
