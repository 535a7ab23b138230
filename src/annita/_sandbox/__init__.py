"""Running a student's program in a process of its own."""
