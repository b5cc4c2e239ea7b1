// The documents of the collection $name whose differences are out of date, with the marks that say so.
MATCH (collection:Collection {name: $name})
USING INDEX SEEK collection:Collection(name)
MATCH (collection)<-[mark:UNSETTLED]-(document)
RETURN collect(DISTINCT document.key) AS keys, collect(mark.stamp) AS stamps
