"""From analysed reports to a briefing: choosing sentences, fitting them for a reader, and rendering them."""
