"""Scripts that rebuild the shipped weights and the published scores."""
