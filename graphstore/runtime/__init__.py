"""Fetching and running Neo4j, Java and models."""
