"""Times contenders side by side, for the benchmarks in Python."""

import time


def timed(function):
    def run():
        start = time.process_time()
        result = function()
        return time.process_time() - start, result

    return run


def race(title, runs, contenders, calls=1):
    """The first is nearhit. Each returns its time and its answer."""
    best, answers = {}, {}
    for _ in range(runs):
        for name, contender in contenders.items():
            seconds, answers[name] = contender()
            best[name] = min(seconds, best.get(name, seconds))
    print(title)
    ours = next(iter(best.values()))
    for name, seconds in best.items():
        shown = f"{seconds / calls * 1e9:9.0f} ns" if calls > 1 else f"{seconds * 1e3:9.1f} ms"
        print(f"  {name:46}{shown}  {seconds / ours:6.2f} times   answer {answers[name]}", flush=True)
