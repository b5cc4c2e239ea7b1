"""Scoring and ranking summaries, and agreement among judges."""
