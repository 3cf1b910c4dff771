"""The file that says where YouTube differed from what Clipferry assumes."""

import json
import platform
from collections.abc import Sequence
from datetime import datetime

from clipferry import __version__
from clipferry.features.trial_upload.model import Observation, StepResult


def differences(observations: Sequence[Observation]) -> list[str]:
    return [each.name for each in observations if each.seen != each.assumed]


def report(
    steps: Sequence[StepResult], observations: Sequence[Observation], at: datetime, *, is_practice: bool
) -> bytes:
    """It holds names, codes and yes or no: no token, address, id or text of the user's."""
    document = {
        "clipferry": __version__,
        "system": platform.system(),
        "date": at.date().isoformat(),
        "practice": is_practice,
        "steps": [
            {
                "step": each.step,
                "problem": each.problem and each.problem.code,
                "reason": each.problem and each.problem.values.get("reason"),
            }
            for each in steps
        ],
        "differences": differences(observations),
        "observations": [each.model_dump() for each in observations],
    }
    return json.dumps(document, indent=2).encode() + b"\n"
