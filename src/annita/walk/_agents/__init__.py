"""Somebody's own walking agent, and letting it play."""
