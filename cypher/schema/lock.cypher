// Take the store's write lock until the transaction ends. Writers then take turns, and cannot deadlock.
MATCH (store:Store {name: 'graphstore'})
SET store.locked = true
REMOVE store.locked
