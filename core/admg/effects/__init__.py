"""Causal effects: adjustment, instruments, identification, estimates and bounds.

Here arrows are read causally, so graphs with the same independences can give different answers.
"""
