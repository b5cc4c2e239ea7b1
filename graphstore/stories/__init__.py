"""Group a mixed collection into stories, and name them."""
