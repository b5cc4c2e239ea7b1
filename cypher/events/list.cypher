// The events of $collection whose day, month or year reaches into $since to $until, most important first: how many there
// are, and the first $top. If $entities or $words are given, a sentence that tells the event must name one of those
// entities, or match all those patterns. Minor events are left out, unless $minor or unless there are no others.
MATCH (collection:Collection {name: $collection})
WITH COLLECT {
  MATCH (collection)-[:HAS_EVENT]->(event)
  WHERE left($since, size(event.date)) <= event.date <= $until
  WITH event
  WHERE $entities = [] AND $words = [] OR any(sentence IN [(event)<-[:TELLS]-(s) | s] WHERE
    any(key IN [(sentence)-[:NAMES]->(entity) | entity.key] WHERE key IN $entities)
    OR $words <> [] AND all(word IN $words WHERE sentence.text =~ word))
  RETURN event ORDER BY event.minor, event.weight DESC, event.date, event.key
} AS events
RETURN size(events) AS total, COLLECT {
  UNWIND [event IN events WHERE $minor OR NOT event.minor OR events[0].minor][..$top] AS event
  RETURN event {.date, .status,
    entities: COLLECT { MATCH (event)-[:INVOLVES]->(e) RETURN e.name ORDER BY e.weight DESC, e.name },
    tellings: COLLECT {
      MATCH (event)<-[tells:TELLS]-(s)<-[:HAS_SENTENCE]-(d)
      RETURN {role: tells.role, date: tells.date, when: tells.when, document: d.id, source: d.source, reported: d.date,
              start: s.start, end: s.end, text: CASE WHEN tells.role <> 'repeats' THEN s.text END}
      ORDER BY d.date, d.id, s.position
    }}
} AS events
