"""Running a course: writing lessons, hand-outs, hand-ins and marking."""
