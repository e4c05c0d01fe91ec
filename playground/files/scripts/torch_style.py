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
    # Its momentum would not carry a soft threshold's part of the move, nor a move from before,
    # nor one that was made at another α.
    saved = None if recipe.steps is None else recipe.checkpoint
    optimizers = ["gd", "sgd"]
    if not (recipe.penalty == "l1" or (saved and saved.record.memory)):
        is_decaying = recipe.steps is not None and recipe.scene.settings.decay
        optimizers += ["adam"] if is_decaying else ["momentum", "adam"]
    descent = recipe.descent("torch", optimizers)
    batches = descent.optimizer == "sgd"
    beta = descent["momentum"]
    kind, momentum = {
        "momentum": ("SGD", f", momentum={beta!r}"),
        "adam": ("Adam", f", betas=({beta!r}, 0.999)"),
    }.get(descent.optimizer, ("SGD", ""))
    has_bias = bool(recipe.biases)
    remark = "  # the layer has its own bias" if has_bias else ""
    shape = f"{recipe.scene.basis.size - recipe.biases}, {len(descent.start.weights)}"
    body = [
        "torch.set_default_dtype(torch.float64)",
        "U = torch.tensor(inputs, dtype=torch.float64)",
        f"X = {recipe.features.torch}{remark}",
        f"{'all_targets' if batches else 'T'} = torch.tensor(targets, dtype=torch.float64)",
        constants(recipe, descent),
        "",
        f"layer = torch.nn.Linear({shape}{'' if has_bias else ', bias=False'})",
        literal("start", descent.start.weights, "torch.tensor"),
        "with torch.no_grad():",
    ]
    if has_bias:
        body.append("    layer.bias.copy_(start[:, 0])")
    body.append(f"    layer.weight.copy_(start[:, {recipe.biases}:])")
    parameters = "layer.parameters()"
    if recipe.penalty == "l2":
        groups = ['{"params": [layer.weight], "weight_decay": lam}', '{"params": [layer.bias]}']
        body.append(f"groups = [{', '.join(groups[: 1 + recipe.biases])}]")
        parameters = "groups"
    body += [
        f"optimizer = torch.optim.{kind}({parameters}, lr=alpha{momentum})",
        "",
        *loop_head(recipe, descent),
        *["    for group in optimizer.param_groups:", '        group["lr"] = alpha']
        * bool(descent["decay"]),
        "    Z, T = layer(X[batch]), all_targets[batch]" if batches else "    Z = layer(X)",
        f"    loss = {recipe.filled(recipe.loss_code.torch)[0]} / len(T)",
        "    optimizer.zero_grad()",
        "    loss.backward()",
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
