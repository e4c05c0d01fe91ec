"""Frames painted while training, against an idle 60 Hz timer in the same run.

Run it alone, on a real display: python run.py benchmark
"""

import sys
from math import inf

from playground.system import why_no_window


def main():
    if obstacle := why_no_window():
        sys.exit(obstacle)

    from playground.ui.app import create_application
    from tests.benchmarks.measure import cpu_when_converged, idle_ticks, painted_frames
    from tests.scenes import clouds

    app = create_application()
    # Neither comes to rest within the measurement, which painted_frames checks.
    scenes = {
        "20 points": clouds(20, 2, spread=0.6, degree=3, alpha=0.01),
        "600 points, 5 classes, degree 6": clouds(600, 5, spread=0.22, degree=6),
    }
    print(f"Platform: {app.platformName()}")
    print(f"{'training at full speed':<34}{'frames / idle ticks':>20}{'steps a second':>16}")
    met = True
    for name, scene in scenes.items():
        ticks = idle_ticks()
        frames, steps_a_second = painted_frames(scene, speed=inf)
        print(f"{name:<34}{frames / ticks:>20.2f}{steps_a_second:>16,.0f}")
        met &= frames / ticks >= 0.9
    share = cpu_when_converged(clouds(600, 5, lam=0.01))
    print(f"CPU when converged: {share:.2%} of one core")
    return 0 if met and share < 0.005 else 1


sys.exit(main())
