"""Text, pictures and pages of a scene. Nothing here knows which game it shows."""
