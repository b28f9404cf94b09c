"""Acyclic directed mixed graphs, after Evans and Richardson (2014).

>>> import admg
>>> g = admg.parse("1 -> 2 -> 4; 2 <-> 3 <-> 4")
>>> print(admg.factorization(g))
p(x1, x2, x3, x4) = p(x3, x4 | x1, x2) p(x2 | x1) p(x1)
>>> admg.parameter_count(g)
12
"""

import lazy_loader

# Fitting needs NumPy, SciPy and pandas, which a program that only counts should not wait for.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
