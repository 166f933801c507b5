"""10,000 simulated games of each bundled rule engine."""

from bench import PRINTKIT, Bench, Job


def playtests(bench: Bench) -> None:
    games = bench.scaled(10_000)
    jobs = [
        Job(
            f"{games:,} games of {game}, for each of two strategies",
            (*PRINTKIT, "playtest", game, "--games", str(games)),
            bench.scratch,
        )
        for game in ("falling-tower", "solitaire-roguelike")
    ]
    for job, sample in zip(jobs, bench.alternate(*jobs), strict=True):
        bench.report.at_most(job.label, sample.seconds, 10, "s")
