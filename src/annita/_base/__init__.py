"""Files, text, the terminal and parallel work. Nothing here knows an exercise."""
