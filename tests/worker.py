from replayer.jobs.worker import clean_up, work_once


def work(jobs=1000):
    """Does what a worker would, in this process."""
    clean_up()
    for _ in range(jobs):
        if not work_once():
            break
    clean_up()
