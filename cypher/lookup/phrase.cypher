// Whether a sentence of $collection holds $phrase, which is in lower case.
MATCH (:Collection {name: $collection})<-[:IN]-()-[:HAS_SENTENCE]->(sentence)
WHERE toLower(sentence.text) CONTAINS $phrase
RETURN true AS found LIMIT 1
