"""From submissions to results and marks: grading, scoring, caching and storage."""
