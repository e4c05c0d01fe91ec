"""Prints the table of docs/performance.md. Run it alone, on a real display."""

import argparse
import gc
import sys

from playground.system import why_no_window

PARTS = (
    "opening", "cost", "core", "frames", "solids", "gestures", "edits", "steps", "optimum",
    "launch", "scaling", "idle", "tables", "formula", "python", "summary", "choosing", "marking",
    "grid", "pictures", "caches", "lecture",
)  # fmt: skip


def main():
    parser = argparse.ArgumentParser("python run.py benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all)")
    wanted = parser.parse_args().parts or PARTS
    if unknown := set(wanted) - set(PARTS):
        parser.error(f"there is no part “{min(unknown)}”")
    if obstacle := why_no_window():
        sys.exit(obstacle)

    from playground.ui.app import create_application
    from tests.benchmarks import (
        caches,
        formulas,
        frame_cost,
        from_python,
        grid,
        numerics,
        opening,
        pictures,
        processes,
        tables,
        window,
    )

    measures = {
        "opening": opening.first_seconds,
        "cost": frame_cost.frame_costs,
        "core": frame_cost.shared_core,
        "frames": window.training_frames,
        "solids": window.solid_frames,
        "gestures": window.gesture_frames,
        "edits": window.edit_to_optimum,
        "steps": numerics.softmax_step,
        "optimum": numerics.logistic_optimum,
        "launch": processes.launching,
        "scaling": numerics.ten_times_the_points,
        "tables": tables.many_inputs,
        "formula": formulas.formula,
        "python": from_python.fitting,
        "summary": window.summary_frames,
        "choosing": numerics.choosing,
        "marking": numerics.marking,
        "grid": grid.grid,
        "pictures": pictures.pictures,
        "caches": caches.caches,
        "idle": window.cpu_when_converged,
        "lecture": processes.lecture_memory,
    }
    create_application()
    gc.freeze()  # as the app does
    print("| measure | against | goal | limit | result |\n| --- | --- | --- | --- | --- |")
    has_failed = False
    for part in wanted:
        for row in measures[part]():
            print(row, flush=True)
            has_failed |= not row.is_within_limit
    return int(has_failed)


sys.exit(main())
