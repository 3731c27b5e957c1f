"""Problem packages and single-file programs for other judges."""
