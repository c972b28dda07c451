"""The gold standard, its funnel and its releases."""
