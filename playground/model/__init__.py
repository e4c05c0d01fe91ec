"""The mathematics of linear models, in NumPy alone.

Arrays have a column per point, and the bias is the weight on a constant 1:

    x        inputs  × points   in the user's units
    v        variables × points the inputs, their transforms, and a 0/1 for each level
    u        variables × points scaled
    design   terms   × points   a row of ones, then the features ψ(u)
    weights  outputs × terms    the bias b, then W
    z        outputs × points   weights @ design = W ψ(u) + b
    t        outputs × points   the targets
"""
