"""Parametrized models. Each is a product of blocks, which are fitted one by one."""
