// Whether the database holds anything, and which of $labels it uses.
CALL () { CALL db.labels() YIELD label WHERE label IN $labels RETURN collect(label) AS labels }
RETURN EXISTS { () } AS occupied, labels
