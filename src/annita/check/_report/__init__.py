"""What the grader found, as text, pages and tables."""
