"""Questions other than figures that reports answer differently: causes, names, times and plain denials."""
