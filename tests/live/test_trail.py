"""The trail is followed during a paint, so it must always come to an end."""

from types import SimpleNamespace

from playground.live.trail import Trail
from playground.training.fit import fit
from tests.scenes import forecast


def test_a_history_that_ends_before_the_present_step_is_gone_through_once(monkeypatch):
    run, considered, consider = fit(forecast(), 20), [], Trail._consider

    def counting(trail, progress):
        considered.append(progress)
        assert len(considered) < 100, "it goes round for ever"
        return consider(trail, progress)

    monkeypatch.setattr(Trail, "_consider", counting)
    parts = {name: getattr(run, name) for name in ("now", "edited_at", "problem", "scene")}
    trail = Trail()
    trail.follow(SimpleNamespace(history=run.history[:3], **parts))
    steps = [each.step for each in trail.footprints]
    assert steps and steps == sorted(set(steps))
