"""Each loss as it is written in a script."""

from collections.abc import Mapping
from typing import NamedTuple

from playground.files.scripts.features import CannotExpress
from playground.model import losses
from playground.model.loss import Loss


class LossCode(NamedTuple):
    """The text of one loss, in which {name} stands for its parameter of that name."""

    loops: str  # sets dz from one output's z and t, and the point's list of logits
    numpy: str  # sets dZ, from Z and T
    torch: str = ""  # the loss summed over Z and T
    sklearn: Mapping[str | None, str] = {}  # module.Estimator(…) for each penalty; None is λ = 0
    kink: str = ""  # its Kink, from T


_SIGMOID_IN_LOOPS = "y = (1 + math.tanh(z / 2)) / 2  # the sigmoid\n"
_SIGMOID_IN_NUMPY = "Y = (1 + np.tanh(Z / 2)) / 2  # the sigmoid\n"
_LOGISTIC_REGRESSION = "linear_model.LogisticRegression({}, tol=1e-10, max_iter=10**5)"
_LOGISTIC_BY_PENALTY: Mapping[str | None, str] = {
    None: _LOGISTIC_REGRESSION.format('solver="newton-cg"'),
    "l2": _LOGISTIC_REGRESSION.format('solver="newton-cg"'),
    "l1": _LOGISTIC_REGRESSION.format('l1_ratio=1, solver="saga"'),
}
_POISSON_REGRESSION = (
    'linear_model.PoissonRegressor(alpha=lam, solver="newton-cholesky", tol=1e-10, max_iter=1000)'
)
_SUPPORT_VECTORS = 'svm.{}(kernel="linear", {}, tol=1e-9, max_iter=10**7)'

LOSS_CODE: dict[type[Loss], LossCode] = {
    losses.SquaredError: LossCode(
        loops="dz = z - t",
        numpy="dZ = Z - T",
        torch="((Z - T) ** 2).sum() / 2",
        sklearn={
            None: "linear_model.LinearRegression(tol=1e-15)",
            "l2": 'linear_model.Ridge(alpha=N * lam, solver="svd")',
            "l1": "linear_model.Lasso(alpha=lam, tol=1e-12, max_iter=10**6)",
        },
    ),
    losses.AbsoluteError: LossCode(
        loops="dz = (z > t) - (z < t)",
        numpy="dZ = np.sign(Z - T)",
        torch="(Z - T).abs().sum()",
        sklearn={
            None: "linear_model.QuantileRegressor(quantile=0.5, alpha=0)",
            "l1": "linear_model.QuantileRegressor(quantile=0.5, alpha=lam / 2)",
            "l2": _SUPPORT_VECTORS.format("SVR", "C=1 / (N * lam), epsilon=0"),
        },
        kink="T, -1, 1",
    ),
    losses.Huber: LossCode(
        loops="dz = max(-{delta}, min(z - t, {delta}))",
        numpy="dZ = np.clip(Z - T, -{delta}, {delta})",
        torch='F.huber_loss(Z, T, reduction="sum", delta={delta})',
    ),
    losses.Poisson: LossCode(
        loops="dz = math.exp(z) - t",
        numpy="dZ = np.exp(Z) - T",
        torch="(torch.exp(Z) - T * Z).sum()",
        sklearn={None: _POISSON_REGRESSION, "l2": _POISSON_REGRESSION},
    ),
    losses.LogisticCrossEntropy: LossCode(
        loops=_SIGMOID_IN_LOOPS + "dz = y - t",
        numpy=_SIGMOID_IN_NUMPY + "dZ = Y - T",
        torch='F.binary_cross_entropy_with_logits(Z, T, reduction="sum")',
        sklearn=_LOGISTIC_BY_PENALTY,
    ),
    losses.SoftmaxCrossEntropy: LossCode(
        loops="e = [math.exp(each - max(logits)) for each in logits]\n"
        "y = e[k] / sum(e)  # the softmax\n"
        "dz = y - t",
        numpy="E = np.exp(Z - Z.max(axis=1, keepdims=True))\n"
        "Y = E / E.sum(axis=1, keepdims=True)  # the softmax\n"
        "dZ = Y - T",
        torch='F.cross_entropy(Z, T, reduction="sum")',
        sklearn=_LOGISTIC_BY_PENALTY,
    ),
    losses.ZeroOne: LossCode(
        loops="dz = 0  # the 0-1 loss is flat",
        numpy="dZ = 0 * Z  # the 0-1 loss is flat",
    ),
    losses.SigmoidSquaredError: LossCode(
        loops=_SIGMOID_IN_LOOPS + "dz = (y - t) * y * (1 - y)",
        numpy=_SIGMOID_IN_NUMPY + "dZ = (Y - T) * Y * (1 - Y)",
        torch="((torch.sigmoid(Z) - T) ** 2).sum() / 2",
    ),
    losses.Hinge: LossCode(
        loops="dz = 1 - 2 * t if (2 * t - 1) * z < 1 else 0",
        numpy="dZ = (1 - 2 * T) * ((2 * T - 1) * Z < 1)",
        torch="F.relu(1 - (2 * T - 1) * Z).sum()",
        sklearn={"l2": _SUPPORT_VECTORS.format("SVC", "C=1 / (N * lam)")},
        kink="2 * T - 1, -T, 1 - T",
    ),
    losses.Perceptron: LossCode(
        loops="dz = 1 - 2 * t if (2 * t - 1) * z <= 0 else 0",
        numpy="dZ = (1 - 2 * T) * ((2 * T - 1) * Z <= 0)",
        torch="((1 - 2 * T) * Z * ((2 * T - 1) * Z <= 0)).sum()",
        sklearn={None: _SUPPORT_VECTORS.format("SVC", "C=1e12")},
    ),
}


def loss_code(loss: Loss) -> LossCode:
    if type(loss) not in LOSS_CODE:
        raise CannotExpress(f"No script can be written for the {loss.name} loss.")
    return LOSS_CODE[type(loss)]
