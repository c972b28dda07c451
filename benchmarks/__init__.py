"""Each benchmark runs the product beside its baseline and returns a Result."""
