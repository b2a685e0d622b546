"""The flight itself: one rocket at a time, and one step at a time.

numba compiles this package once, and `flight/machine_code.py` keeps the result. So nothing else imports it,
it allocates nothing, and all that it reads and writes is in the arrays of `flight/tables.py`.
"""
