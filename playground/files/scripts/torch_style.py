"""The PyTorch style: a torch.nn.Linear layer, with the gradient found by autograd."""

from playground.files.scripts.recipe import (
    CannotExpress,
    Recipe,
    assemble,
    batch_loop,
    hyperparameters,
    literal,
)

SUMMED_LOSSES = {
    "squared": "((Z - T) ** 2).sum() / 2",
    "cross-entropy": 'F.binary_cross_entropy_with_logits(Z, T, reduction="sum")',
    "softmax": 'F.cross_entropy(Z, T, reduction="sum")',
    "sigmoid-squared": "((torch.sigmoid(Z) - T) ** 2).sum() / 2",
    "hinge": "F.relu(1 - (2 * T - 1) * Z).sum()",
}


def script(recipe: Recipe) -> str:
    if recipe.loss not in SUMMED_LOSSES:
        raise CannotExpress("PyTorch needs a gradient, and the 0-1 loss has none.")
    if recipe.problem.degree == 0:
        raise CannotExpress("torch.nn.Linear needs at least one feature, and degree 0 has none.")
    # Its momentum would not carry a soft threshold's part of the move, nor a move from before.
    resumed = (
        recipe.steps is not None
        and recipe.checkpoint
        and recipe.checkpoint.record.last_move is not None
    )
    optimizers = ["gd", "sgd"] if recipe.penalty == "l1" or resumed else ["gd", "sgd", "momentum"]
    descent = recipe.descent("torch", optimizers)
    batches = descent.optimizer == "sgd"
    decay = ', "weight_decay": lam' if recipe.penalty == "l2" else ""
    momentum = ", momentum=0.9" if descent.optimizer == "momentum" else ""
    body = [
        "torch.set_default_dtype(torch.float64)",
        "U = torch.tensor(inputs, dtype=torch.float64)",
        "X = (U[:, None] ** torch.tensor(powers[1:])).prod(dim=2)  # the layer has its own bias",
        "T = torch.tensor(targets, dtype=torch.float64)",
        hyperparameters(recipe, descent),
        "",
        "layer = torch.nn.Linear(X.shape[1], T.shape[1])",
        literal("start", descent.start.weights, "torch.tensor"),
        "with torch.no_grad():",
        "    layer.bias.copy_(start[:, 0])",
        "    layer.weight.copy_(start[:, 1:])",
        f'groups = [{{"params": [layer.weight]{decay}}}, {{"params": [layer.bias]}}]',
        f"optimizer = torch.optim.SGD(groups, lr=alpha{momentum})",
        "",
        "def mean_loss(Z, T):",
        f"    return {SUMMED_LOSSES[recipe.loss]} / len(T)",
        "",
        *(batch_loop(recipe, descent) if batches else ["for step in range(steps):"]),
        "    optimizer.zero_grad()",
        f"    mean_loss({'layer(X[batch]), T[batch]' if batches else 'layer(X), T'}).backward()",
        "    optimizer.step()",
    ]
    if recipe.penalty == "l1":
        body += [
            "    with torch.no_grad():",
            "        layer.weight.copy_(F.softshrink(layer.weight, alpha * lam))",
        ]
    body += ["", "W = torch.column_stack([layer.bias, layer.weight])"]
    imports = [
        "",
        *["import numpy as np"] * batches,
        "import torch",
        "import torch.nn.functional as F",
    ]
    return assemble(recipe, "with PyTorch", imports, body, "W.tolist()")
