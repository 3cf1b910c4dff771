"""Turns an exception that nothing handled into the problem that the user is told."""

import errno

from clipferry.domain.problems import Problem, Refusal, data, uploads


def problem_of(crash: BaseException) -> Problem:
    if isinstance(crash, Refusal):
        return crash.problem
    if isinstance(crash, OSError) and crash.errno in (errno.ENOSPC, errno.EDQUOT):
        return data.DISK_FULL()
    return uploads.CRASHED(error=type(crash).__name__)
