"""The time of 10,000 games for each of the two usual strategies, as a whole process.

python benchmarks/playtests.py
"""

import subprocess
import sys
import time

GAMES = 10_000
MOST_SECONDS = 10


def seconds(game: str) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "printkit", "playtest", game, "--games", str(GAMES)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> None:
    times = {game: seconds(game) for game in ("falling-tower", "solitaire-roguelike")}
    for game, taken in times.items():
        print(f"{game}: {taken:.1f} s (target: under {MOST_SECONDS} s)")
    sys.exit(max(times.values()) >= MOST_SECONDS)


if __name__ == "__main__":
    main()
