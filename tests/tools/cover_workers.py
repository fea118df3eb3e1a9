"""A plugin for coverage. The pool's workers end by being killed, so each saves its lines before it sends a result."""

from multiprocessing.queues import SimpleQueue

from coverage import Coverage


def coverage_init(registry, options):
    put = SimpleQueue.put

    def save_and_put(queue, result):
        if measuring := Coverage.current():
            measuring.save()
        put(queue, result)

    SimpleQueue.put = save_and_put
