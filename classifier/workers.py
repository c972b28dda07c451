"""Runs independent fits side by side, while the calling thread stays free to report progress and to cancel."""

from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Any

from threadpoolctl import threadpool_limits

Progress = Callable[[float], object]
Jobs = Mapping[Any, Callable[[], Any]]

# Threads, because libsvm and BLAS release the interpreter's lock. Only two, because each may hold a kernel.
THREADS = 2
SECONDS_BETWEEN_REPORTS = 0.1


class Workers:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress or (lambda fraction: None)
        self._done = 0.0

    def run(self, jobs: Jobs, until: float = 1.0) -> dict[Any, Any]:
        """Each job's result under its key, progress having reached `until`.

        An exception from the progress callback drops the waiting jobs, and does not wait for those under way.
        """
        self._progress(self._done)
        pool = ThreadPoolExecutor(THREADS)
        # One BLAS thread for each job also keeps rounding, and so results, independent of the number of cores.
        with threadpool_limits(1, "blas"):
            try:
                futures = {key: pool.submit(job) for key, job in jobs.items()}
                pending = set(futures.values())
                while pending:
                    finished, pending = wait(pending, SECONDS_BETWEEN_REPORTS, FIRST_EXCEPTION)
                    for future in finished:
                        future.result()
                    self._progress(max(self._done, until - (until - self._done) * len(pending) / len(futures)))
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
        self._done = until
        return {key: future.result() for key, future in futures.items()}

    def run_one(self, job: Callable[[], Any], until: float) -> Any:
        return self.run({None: job}, until)[None]
