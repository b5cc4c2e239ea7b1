"""The one test of whether a source says what a sentence says: the same details in its words, and entailed."""
