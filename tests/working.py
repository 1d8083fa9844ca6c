from replayer.jobs.worker import tidy, work_once


def work(jobs=1000):
    """Does what a worker would, in this process."""
    tidy()
    for _ in range(jobs):
        if not work_once():
            break
    tidy()
