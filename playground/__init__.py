"""Linear Playground: click points onto a canvas and watch linear models learn.

`fit` trains a model, and `show` opens the window. Bad input raises `InputError`.

>>> import playground
>>> playground.fit([0, 1, 2], [1, 3, 5]).weights.round(6)
array([[1., 2.]])
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"
__all__ = ["InputError", "__version__", "fit", "show"]

_HOMES = {"fit": "api.fitting", "show": "api.showing", "InputError": "limits"}

if TYPE_CHECKING:
    from playground.api.fitting import fit
    from playground.api.showing import show
    from playground.limits import InputError
else:

    def __getattr__(name: str) -> object:
        """Each name is loaded at its first use, so that importing the package takes no time."""
        if name not in _HOMES:
            raise AttributeError(f"module 'playground' has no attribute {name!r}")
        return getattr(import_module(f"playground.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
