// Equations 1 and 2 of "What Makes a Good Summary?" for each of the first $firsts of $graphs with each later one.
// A graph is {key} for a stored document, or {concepts, relations}, with each relation as [source, kind, target].
// For a graph with no relations, Equation 1 is the share of its concepts alone.
UNWIND range(0, size($graphs) - 1) AS i
WITH i, $graphs[i] AS graph, $graphs[i].key AS key
CALL (graph, key) {
  MATCH (:Document {key: key})-[:HAS_CONCEPT]->(concept) RETURN 'concept' AS half, concept.name AS unit
  UNION ALL
  MATCH (a)-[:ISA {document: key}]->(b) RETURN 'relation' AS half, [a.name, 'isa', b.name] AS unit
  UNION ALL
  MATCH (a)-[:RELATED_TO {document: key}]->(b) RETURN 'relation' AS half, [a.name, 'related_to', b.name] AS unit
  UNION ALL
  UNWIND graph.concepts AS unit RETURN 'concept' AS half, unit
  UNION ALL
  UNWIND graph.relations AS unit RETURN 'relation' AS half, unit
  UNION ALL
  // Every graph holds this, so that a pair with nothing in common has a row too.
  RETURN 'neither' AS half, 0 AS unit
}
WITH half, unit, collect(i) AS holders
UNWIND holders AS a
UNWIND CASE WHEN a < $firsts THEN [b IN holders WHERE b >= a] ELSE [a] END AS b
WITH a, b, sum(CASE half WHEN 'concept' THEN 1 ELSE 0 END) AS n, sum(CASE half WHEN 'relation' THEN 1 ELSE 0 END) AS m
ORDER BY a, b
WITH collect({a: a, b: b, n: n, m: m}) AS cells
WITH cells, [cell IN cells WHERE cell.a = cell.b] AS sizes
UNWIND [cell IN cells WHERE cell.a < cell.b] AS cell
WITH cell, sizes[cell.a] AS first, sizes[cell.b] AS second
WITH cell, first, second, [own IN [first, second] |
  CASE WHEN own.n = 0 THEN 0.0
       WHEN own.m = 0 THEN 1.0 * cell.n / own.n
       ELSE 0.5 * cell.n / own.n + 0.5 * cell.m / own.m END] AS similarity
WITH cell, first, second, similarity[0] AS p, similarity[1] AS r
WITH cell, first, second, p, r, CASE WHEN p + r = 0 THEN 0.0 ELSE 2 * p * r / (p + r) END AS f
RETURN avg(f) AS mean_f, collect([cell.a, cell.b, cell.n, first.n, second.n, cell.m, first.m, second.m, p, r, f]) AS pairs
