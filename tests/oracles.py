"""Answers worked out apart from the app."""

from math import inf

from sklearn.linear_model import LogisticRegression


def logistic_regression(strength, **options):
    """The strength is Nλ. scikit-learn takes it as `alpha` from 1.10, and before as C = 1/alpha."""
    model = LogisticRegression(**options)
    if hasattr(model, "alpha"):
        return model.set_params(alpha=strength)
    return model.set_params(C=1 / strength if strength else inf)


def decide(z):
    """The class chosen at each point."""
    return (z[0] >= 0).astype(int) if len(z) == 1 else z.argmax(axis=0)
