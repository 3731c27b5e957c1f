"""From results to bytes: terminal text, spreadsheets, gradebooks and pages."""
