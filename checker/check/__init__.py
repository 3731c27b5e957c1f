"""Checking one output or input: the exact comparison, judge protocols and test cases."""
