"""Looks at one video file."""

import os
import stat
from pathlib import Path
from typing import BinaryIO

from clipferry.domain.clips.clip import MAX_DURATION_S, MAX_SIZE_BYTES, Clip, VideoFacts
from clipferry.domain.problems import Problem, Refusal, files
from clipferry.media.facts import read_facts
from clipferry.media.fingerprint import fingerprint_of_samples, read_samples
from clipferry.media.unfilled import ends_in_zeros, is_unfilled


def examine(path: Path) -> Clip:
    """Never raises: what is wrong with the file is among the clip's problems."""
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            return Clip(path=path, problems=(files.CLIP_NOT_VIDEO(file=path.name),))
        with path.open("rb") as file:
            return _examine_open(path, file)
    except OSError:
        return Clip(path=path, problems=(files.CLIP_UNREADABLE(file=path.name),))


def _examine_open(path: Path, file: BinaryIO) -> Clip:
    before = os.fstat(file.fileno())
    size = before.st_size
    samples = read_samples(file, size)
    fingerprint = fingerprint_of_samples(samples, size) if size else ""
    facts: VideoFacts | None = None
    problems: tuple[Problem, ...] = ()
    try:
        facts = _acceptable_facts(path, file, size, samples)
    except Refusal as refusal:
        problems = (refusal.problem,)
    after = os.fstat(file.fileno())
    if (after.st_size, after.st_mtime_ns) != (size, before.st_mtime_ns):
        return Clip(path=path, problems=(files.CLIP_BEING_COPIED(file=path.name),))
    return Clip(
        path=path,
        size=size,
        mtime_ns=before.st_mtime_ns,
        fingerprint=fingerprint,
        facts=facts,
        problems=problems,
    )


def _acceptable_facts(path: Path, file: BinaryIO, size: int, samples: dict[int, bytes]) -> VideoFacts:
    if size == 0:
        raise Refusal(files.CLIP_EMPTY(file=path.name))
    if size > MAX_SIZE_BYTES:
        raise Refusal(files.CLIP_TOO_LARGE(file=path.name, limit_bytes=MAX_SIZE_BYTES))
    try:
        facts = read_facts(path, file, size)
    except Refusal as refusal:
        # A camera writes the index last, and it has not arrived.
        if ends_in_zeros(samples) and files.CLIP_AUDIO_ONLY.code != refusal.problem.code:
            raise Refusal(files.CLIP_BEING_COPIED(file=path.name)) from refusal
        raise
    if is_unfilled(path, file, size, samples, facts.duration_s):
        raise Refusal(files.CLIP_BEING_COPIED(file=path.name))
    if facts.duration_s > MAX_DURATION_S:
        raise Refusal(files.CLIP_TOO_LONG(file=path.name, hours=MAX_DURATION_S // 3600))
    return facts
