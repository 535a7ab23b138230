"""Benchmarks. Each module has `figures()`, which yields what it measured."""
