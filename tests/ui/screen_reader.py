"""A client of the AT-SPI bus, as a screen reader is. It needs the system's Python with pyatspi.

It starts the command that it is given, and then takes orders from its input, a line each: `keys …`
and `type …` press keys, `wait N` listens for N seconds, and `read` lists what is in the window.
It answers each with a line of JSON.
"""

import json
import subprocess
import sys
import time

import pyatspi
from gi.repository import Gio, GLib

QUIET_SECONDS = 0.7
heard = []


def say_that_a_reader_runs():
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    change = GLib.Variant("(ssv)", ("org.a11y.Status", "IsEnabled", GLib.Variant("b", True)))
    properties = "org.freedesktop.DBus.Properties"
    bus.call_sync("org.a11y.Bus", "/org/a11y/bus", properties, "Set", change, None, 0, -1)


def listen(seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        while GLib.MainContext.default().iteration(False):
            pass
        time.sleep(0.01)


def everything_in(element):
    element.clear_cache()
    states = element.getState()
    if states.contains(pyatspi.STATE_SHOWING):
        yield {
            "role": element.getRoleName(),
            "name": element.name,
            "description": element.description,
            "focusable": states.contains(pyatspi.STATE_FOCUSABLE),
            "focused": states.contains(pyatspi.STATE_FOCUSED),
        }
        for child in element if element.getRoleName() not in ("table", "list") else ():
            yield from everything_in(child)


def windows():
    return [window for app in pyatspi.Registry.getDesktop(0) if app for window in app]


def obey(order, *words):
    heard.clear()
    if order == "read":
        return [each for window in windows() for each in everything_in(window)]
    if order in ("keys", "type"):
        subprocess.run(["xdotool", order.removesuffix("s"), "--delay", "40", *words], check=True)
    listen(float(words[0]) if order == "wait" else QUIET_SECONDS)
    return heard


def main():
    say_that_a_reader_runs()
    pyatspi.Registry.registerEventListener(
        lambda event: heard.append(event.any_data), "object:announcement"
    )
    with subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=sys.stderr) as app:
        try:
            while not windows() and app.poll() is None:
                listen(0.1)
            focus = ["search", "--sync", "--onlyvisible", "--name", "Playground", "windowfocus"]
            subprocess.run(["xdotool", *focus], check=True, timeout=30)
            for line in sys.stdin:
                print(json.dumps(obey(*line.split())), flush=True)
        finally:
            app.terminate()


if __name__ == "__main__":
    main()
