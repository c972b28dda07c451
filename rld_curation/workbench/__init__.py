"""The Entries page: facets, bulk changes and near-duplicates."""
