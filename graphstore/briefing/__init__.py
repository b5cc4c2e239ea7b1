"""From stored reports to a briefing: the pipeline, citations, brackets, order and rendering."""
