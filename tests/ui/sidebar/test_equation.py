"""The model's equation, under the cost curve."""

from playground.model.tasks import Task
from playground.scene import edits
from tests.scenes import make_scene


def test_five_classes_have_five_equations(launch):
    app = launch(make_scene([(n / 3, n % 2) for n in range(5)], range(5), task=Task.MULTICLASS))
    app.rest()
    app.lay_out()
    assert app.find("equation").height() >= 5 * 20 and app.find("equation").text().count("=") == 5


def test_what_is_left_of_a_zero_reads_as_zero(launch):
    scene = make_scene([(x, 0.5 * x) for x in (-1, -0.3, 0.4, 1)], task=Task.REGRESSION, degree=2)
    app = launch(edits.for_watching(scene), play=True)
    assert app.rest().now.weights[0, 2] != 0
    assert "e−" not in app.find("equation").text() + app.status
