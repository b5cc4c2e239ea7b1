// Make nodes from rows of [old id, labels, properties], and pair each old id with the new one.
UNWIND $rows AS row
CREATE (node:$(row[1]))
SET node = row[2]
RETURN collect([row[0], id(node)]) AS ids
