"""The float64 grower behind ``TreeRegressor``. Tests hold its trees equal to the exact grower's.

Read it in the order that data flows:

- ``predictors`` and ``response`` check the input and turn it into floats.
- ``working_scales`` and ``losses`` are the scales and criteria, in forms that lose no digits.
- ``grower`` splits the nodes level by level, a ``batch`` at a time, at the cuts that ``search`` finds.
- ``pruning`` orders the splits from weakest to strongest, and ``cross_validation`` says how many to keep.
"""
