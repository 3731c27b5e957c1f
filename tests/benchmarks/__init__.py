"""Measurements and slow checks, outside CI. Run each as `python -m tests.benchmarks.NAME`."""
