"""The mathematics of linear models, in NumPy alone. Read it in this order:

    1. basis.py, polynomial.py   the model z = W ψ(u) + b, and its features ψ
    2. links.py, losses.py       from z to the prediction y, and what a wrong one costs
    3. penalties.py, cost.py     the cost J = ℓ + λR, and its gradient
    4. optimizers.py             one step downhill
    5. solvers/solve.py          going straight to the minimum

A first reading can skip shortcuts.py, grids.py, monomials.py, whitening.py and objective.py, which
are there for speed and to keep rounding small.

Arrays have a column per point, and the bias is the weight on a constant 1:

    x        inputs  × points   in the user's units
    v        variables × points the inputs, their transforms, and a 0/1 for each level
    u        variables × points scaled
    design   terms   × points   a row of ones, then the features ψ(u)
    weights  outputs × terms    the bias b, then W
    z        outputs × points   weights @ design = W ψ(u) + b
    t        outputs × points   the targets
"""
