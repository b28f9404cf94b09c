"""Timings. `python run.py bench` prints them, and docs/performance.md has the method."""
