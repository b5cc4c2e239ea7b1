"""Methods that choose sentences: the vote, MEAD and the baselines."""
