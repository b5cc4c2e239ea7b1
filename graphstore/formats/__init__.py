"""Files to documents. `inputs` is the way in; each other module reads one format or serves several."""
