"""The JSON of `--json`, which the HTTP API and webhooks share."""

from clipferry.i18n.json_output import Json, clip, problem, skipped, task, time

__all__ = ["Json", "clip", "problem", "skipped", "task", "time"]
