"""Answering a question with the sentences of the reports."""
