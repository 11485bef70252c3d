"""Timing and printing."""

import resource
import statistics
import time


def processor_time():
    """It counts this process, and its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


BOTH_CLOCKS = {"by the clock": time.perf_counter, "in processor time": processor_time}


def side_by_side(contenders, rounds, clock=time.perf_counter):
    """The median seconds of each function. They take turns, so that a slow spell of the machine hits all alike."""
    return on_clocks(contenders, rounds, {"": clock})[""]


def on_clocks(contenders, rounds, clocks):
    """The same, on several clocks at once."""
    times = {way: {name: [] for name in contenders} for way in clocks}
    for _ in range(rounds):
        for name, function in contenders.items():
            starts = {way: clock() for way, clock in clocks.items()}
            function()
            for way, clock in clocks.items():
                times[way][name].append(clock() - starts[way])
    return {way: {name: statistics.median(taken) for name, taken in each.items()} for way, each in times.items()}


def show(label, figure):
    print(f"  {label:<57} {figure}", flush=True)


def show_ratio(label, ratio, *, at_least=None, at_most=None):
    met = ratio >= at_least if at_least else ratio <= at_most
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    show(label, f"{ratio:.2f} x  (target {target}: {'met' if met else 'MISSED'})")
