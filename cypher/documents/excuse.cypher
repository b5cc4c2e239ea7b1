// Stop trying to rebuild the document that was read from $input.
MATCH (:Document {input: $input})-[mark:OUTDATED]->()
DELETE mark
