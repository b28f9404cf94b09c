"""The ADMG Explorer: a Panel app, and the `admg` command."""

import lazy_loader

# The command and the worker processes import this package, and must not wait for Panel.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
