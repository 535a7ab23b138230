"""Grading one program on one exercise."""
