"""`clipferry run --wait`, but the process stops itself with SIGSTOP, once, at the moment that is named."""

import os
import signal
import sys

from clipferry.cli.main import main
from clipferry.domain.queue.quota import LIST_COST
from clipferry.engine.steps.runner import StepRunner
from clipferry.engine.upload import Upload

moments = [sys.argv[1]]
save, spend = Upload._save, StepRunner._spend


def freeze_at(moment):
    if moment in moments:
        moments.clear()
        os.kill(os.getpid(), signal.SIGSTOP)


def saving(self, **values):
    freeze_at(values.get("final_sent") and "before_final_sent")
    save(self, **values)
    freeze_at(values.get("final_sent") and "after_final_sent")


def spending(self, bucket, cost):
    spend(self, bucket, cost)
    freeze_at(cost > LIST_COST and "before_a_write")


Upload._save, StepRunner._spend = saving, spending
main(["run", "--wait"], None)
