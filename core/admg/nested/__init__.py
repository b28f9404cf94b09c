"""The nested Markov model: fixing, intrinsic sets, recursive heads and Verma constraints.

Richardson, Evans, Robins and Shpitser (2023), Nested Markov properties for acyclic directed mixed
graphs. Evans and Richardson (2019), Smooth, identifiable supermodels of discrete DAG models with
latent variables.
"""
