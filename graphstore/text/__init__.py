"""Words, hashes, rarity, dates, quotations and negation: what every layer knows about text."""
