"""`playground.show`, and the window that it returns."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from numpy.typing import NDArray

from playground.api import answers, host, values
from playground.api.arguments import take_arguments, warn, warnings_about
from playground.api.fitting import Fit
from playground.api.keywords import ShowKeywords, speaking_python
from playground.api.options import OF_SHOW
from playground.api.places import ColumnOrder
from playground.api.request import Request
from playground.api.result import Result
from playground.api.source import Source, load_source
from playground.training.problem import NothingToLearn

if TYPE_CHECKING:
    from playground.ui.guest import Guest


@speaking_python()
def show(
    X: object = None,
    y: object = None,
    *,
    block: bool | None = None,
    **keywords: Unpack[ShowKeywords],
) -> "Window":
    """Open the window on these data, or on a blank canvas.

    X, y and the keywords are as for `playground.fit`, with `play`, `speed` and `view` besides. In
    a script it returns when the window is closed. In IPython and Jupyter, or with `block=False`,
    it returns at once.

    >>> import playground
    >>> window = playground.show([0, 1, 2], [1, 3, 5], degree=2, block=False)
    >>> window.close()
    >>> window.X.ravel(), window.y
    (array([0., 1., 2.]), array([1., 3., 5.]))
    """
    request, data = take_arguments(X, y, keywords, OF_SHOW)
    blocks = None if block is None else values.switch(block)
    if not (data or request.names_source):
        request = replace(request, example="blank")
    source = load_source(request, for_window=True, data=data)
    source.require_drawable()
    host.require_room_for_window()
    warn(warnings_about(source))

    from playground.ui.app import Launch  # only now is Qt loaded
    from playground.ui.guest import Guest

    plays = request.play
    if plays is None:
        plays = not (len(source.scene.points) or source.page)
    launch = (source.saved, source.path, plays, request.speed, source.table, False, source.page)
    guest = Guest(Launch(*launch))
    has_prompt = not blocks and host.share_prompt(guest)
    if blocks or (blocks is None and not has_prompt):
        guest.wait()
    return Window(guest, answers.own_labels(source.scene, data))


class Window:
    """What is in the window now, or was when it closed.

    >>> import playground
    >>> window = playground.show(block=False)
    >>> window.X.shape, window.fit
    ((0, 2), None)
    >>> window.close()
    """

    def __init__(self, guest: "Guest", labels: answers.Labels) -> None:
        self._guest, self._labels = guest, labels

    @property
    def X(self) -> NDArray[Any]:
        """The model's inputs, with a row for each point."""
        return answers.inputs_of(self._guest.snapshot().scene)

    @property
    def y(self) -> NDArray[Any]:
        """Each point's value or label."""
        return answers.targets_of(self._guest.snapshot().scene, self._labels)

    @property
    def fit(self) -> Fit | None:
        """The model at the step that is shown, or None while there is nothing to learn."""
        saved = self._guest.snapshot()
        try:
            result = Result(Source(saved), Request(steps=0))
        except NothingToLearn:
            return None
        with speaking_python():
            return Fit(result, ColumnOrder(saved.scene.input_names, is_certain=True), self._labels)

    def close(self) -> None:
        """Close the window, if it is still open."""
        self._guest.close()

    def __repr__(self) -> str:
        state, points = self._guest.is_open, len(self._guest.snapshot().scene.points)
        return f"<Linear Playground, {'open' if state else 'closed'}, with {points:,} points>"
