"""The sums and the tracing that are done in SQL, on PostgreSQL."""

# ruff: noqa: F401
from tests.features.earnings.test_earnings import (
    test_a_clip_that_is_not_known_to_be_uploaded_still_gets_its_orders,
)
from tests.features.earnings.test_periods import (
    test_a_comparison_takes_only_days_that_the_reports_tell_of,
    test_the_databases_sums_are_those_of_the_traced_orders,
)
from tests.gui.screens.dashboard.test_today import (
    test_a_clip_far_ahead_does_not_hide_that_the_schedule_runs_dry,
)
