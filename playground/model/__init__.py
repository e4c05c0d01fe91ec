"""The mathematics of linear models, in NumPy alone. Read it in this order:

    1. linear_model.py         the model z = W ψ(u) + b
    2. polynomial.py           its features ψ
    3. links.py, losses.py     from z to the prediction y, and what a wrong one costs
    4. penalties.py, cost.py   the cost J = ℓ + λR, and its gradient
    5. optimizers.py           one step downhill
    6. solvers/solve.py        going straight to the minimum

basis.py, loss.py and optimizer.py say what each of their kind must offer. An `Objective` is a
`Cost` that remembers what it has worked out. A first reading can skip those, and the optimizers
that use curvature, in solvers/rescaled_steps.py. It can also skip shortcuts.py, grids.py,
monomials.py and whitening.py, which are there for speed and to keep rounding small.

Arrays have a column per point, and the bias is the weight on a constant 1:

    x        inputs  × points   in the user's units
    v        variables × points the inputs, their transforms, and a 0/1 for each level
    u        variables × points scaled
    design   terms   × points   a row of ones, then the features ψ(u)
    weights  outputs × terms    the bias b, then W
    z        outputs × points   weights @ design = W ψ(u) + b
    t        outputs × points   the targets

The textbook's matrix X has a row per point, so it is design.T, and XᵀX is design @ design.T.
"""
