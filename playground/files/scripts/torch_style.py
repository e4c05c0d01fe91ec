"""The PyTorch style: a torch.nn.Linear layer, with the gradient found by autograd."""

from playground.files.scripts.recipe import (
    CannotExpress,
    Recipe,
    assemble,
    constants,
    literal,
    loop_head,
)


def script(recipe: Recipe) -> str:
    if not recipe.loss_code.torch:
        raise CannotExpress(f"PyTorch needs a gradient, and the {recipe.loss.title} loss has none.")
    recipe.require_features("torch.nn.Linear")
    # Its momentum would not carry a soft threshold's part of the move, nor a move from before.
    saved = None if recipe.steps is None else recipe.checkpoint
    resumed = saved and saved.record.last_move is not None
    optimizers = ["gd", "sgd"] if recipe.penalty == "l1" or resumed else ["gd", "sgd", "momentum"]
    descent = recipe.descent("torch", optimizers)
    batches = descent.optimizer == "sgd"
    decay = ', "weight_decay": lam' if recipe.penalty == "l2" else ""
    momentum = ", momentum=0.9" if descent.optimizer == "momentum" else ""
    has_bias = bool(recipe.biases)
    remark = "  # the layer has its own bias" if has_bias else ""
    body = [
        "torch.set_default_dtype(torch.float64)",
        "U = torch.tensor(inputs, dtype=torch.float64)",
        f"X = {recipe.features.torch}{remark}",
        "T = torch.tensor(targets, dtype=torch.float64)",
        constants(recipe, descent),
        "",
        f"layer = torch.nn.Linear(X.shape[1], T.shape[1], bias={has_bias})",
        literal("start", descent.start.weights, "torch.tensor"),
        "with torch.no_grad():",
    ]
    if has_bias:
        body.append("    layer.bias.copy_(start[:, 0])")
    body += [
        f"    layer.weight.copy_(start[:, {recipe.biases}:])",
        f'groups = [{{"params": [layer.weight]{decay}}}]',
    ]
    if has_bias:
        body.append('groups.append({"params": [layer.bias]})')
    body += [
        f"optimizer = torch.optim.SGD(groups, lr=alpha{momentum})",
        "",
        "def mean_loss(Z, T):",
        f"    return {recipe.filled(recipe.loss_code.torch)[0]} / len(T)",
        "",
        *loop_head(recipe, descent),
        "    optimizer.zero_grad()",
        f"    mean_loss({'layer(X[batch]), T[batch]' if batches else 'layer(X), T'}).backward()",
        "    optimizer.step()",
    ]
    if recipe.penalty == "l1":
        body += [
            "    with torch.no_grad():",
            "        layer.weight.copy_(F.softshrink(layer.weight, alpha * lam))",
        ]
    columns = "layer.bias, layer.weight" if has_bias else "layer.weight"
    body += ["", f"W = torch.column_stack([{columns}])"]
    imports = ["", "import numpy as np"] if batches else [""]
    imports += ["import torch", "import torch.nn.functional as F"]
    return assemble(recipe, "with PyTorch", imports, body, "W.tolist()")
