"""The script that the bundle runs."""

from playground.desktop import main

raise SystemExit(main())
