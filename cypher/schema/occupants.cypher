// Whether the database holds anything, and which of graphstore's labels its nodes have.
WITH {
  Store: EXISTS { (:Store) },
  Collection: EXISTS { (:Collection) },
  Document: EXISTS { (:Document) },
  Analysis: EXISTS { (:Analysis) },
  Sentence: EXISTS { (:Sentence) },
  Concept: EXISTS { (:Concept) },
  Figure: EXISTS { (:Figure) },
  Entity: EXISTS { (:Entity) },
  Event: EXISTS { (:Event) },
  Difference: EXISTS { (:Difference) },
  Reader: EXISTS { (:Reader) },
  Interest: EXISTS { (:Interest) },
  Seen: EXISTS { (:Seen) },
  Alias: EXISTS { (:Alias) },
  Judgement: EXISTS { (:Judgement) }
} AS used
RETURN EXISTS { () } AS occupied, [label IN keys(used) WHERE used[label]] AS labels
