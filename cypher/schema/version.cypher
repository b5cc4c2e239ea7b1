// The store's format version, and whether any document waits to be rebuilt. No row means that there is no store yet.
MATCH (store:Store {name: 'graphstore'})
RETURN store.version AS version, store.analysis AS analysis, EXISTS { (store)<-[:OUTDATED]-() } AS outdated
