"""Training runs, their reports, and word look-up."""
