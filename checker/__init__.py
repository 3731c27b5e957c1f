"""Checking, running, grading and exporting, on top of the problem definition in `reference`."""
