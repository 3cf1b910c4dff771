"""Stories that a lone seller's tests tell on SQLite, told again on PostgreSQL by this folder's fixtures."""

# ruff: noqa: F401
from tests.engine.test_control import (
    stalled,
    test_a_cancel_from_another_copy_of_the_app_takes_effect,
    test_pause_cuts_a_stalled_link_and_resume_goes_on,
)
from tests.engine.test_edits import (
    test_a_clip_moves_between_playlists_and_back_to_those_it_was_in,
    test_a_deleted_clip_is_not_uploaded_again,
    test_only_what_was_asked_changes_and_undo_restores_what_was_really_there,
    test_relink_counts_only_the_clips_that_were_waiting,
)
from tests.engine.test_exactly_once import (
    test_a_clip_arrives_as_it_was_shown,
    test_it_goes_on_from_the_servers_offset_not_its_own,
)
from tests.engine.test_pacing import test_the_first_clip_starts_at_once_and_the_rest_show_their_time
from tests.engine.test_playlist_privacy import test_making_a_trial_clip_public_warns_of_its_private_playlist
from tests.engine.test_steps import test_a_step_gives_up_after_its_tries
from tests.features.earnings.test_earnings import (
    test_orders_are_traced_to_the_clip_whose_link_was_followed,
    test_the_newer_status_wins_in_whatever_order_reports_come,
)
from tests.features.reports.test_reports import test_a_week_of_uploads_is_counted_exported_and_mended
from tests.features.test_checkup import (
    test_old_facts_are_refreshed_or_else_deleted,
    test_views_expire_in_a_program_that_is_never_closed,
)
from tests.features.test_command_batches import (
    small_command_slices,
    test_no_upload_starts_between_the_slices_of_a_pause_and_other_batches_then_go_on,
)
from tests.features.test_dashboard import (
    test_a_day_of_work_is_counted_and_logged,
    test_one_command_for_many_clips_is_one_happening,
)
from tests.features.test_link_page import test_it_reminds_of_shorts_whose_viewers_cannot_buy
from tests.features.test_long_start import (
    small_slices,
    test_a_crash_keeps_what_was_reported_and_the_same_start_adds_the_rest,
    test_the_rest_of_a_start_follows_a_pause_or_a_cancel,
    test_the_slices_make_one_batch_as_it_was_shown,
)
from tests.features.test_queueing import (
    test_a_cancelled_clip_comes_back_by_name_or_by_adding_it_with_its_new_text,
    test_a_moved_and_renamed_folder_posts_nothing_twice_and_a_new_clip_gets_the_next_number,
    test_a_number_that_went_to_another_clip_meanwhile_is_refused,
    test_only_upload_again_makes_a_second_copy,
)
from tests.features.test_requeue import (
    test_a_lost_session_is_looked_for_under_its_own_title_after_two_corrections,
    test_a_preview_that_is_no_longer_true_is_refused,
    test_send_again_after_a_review_sends_the_new_text,
)
from tests.features.test_stale_clips import (
    test_an_ended_discount_is_held_and_refreshed_wherever_the_product_has_moved,
)
from tests.features.test_templates import (
    test_a_default_follows_its_template_through_a_rename_and_a_delete,
    test_earlier_batches_count_towards_the_warnings,
    test_the_link_number_that_was_shown_is_kept_for_good,
)
from tests.features.test_watching import (
    test_a_missing_drive_and_a_broken_config_are_waited_for,
    test_only_new_clips_are_queued_and_none_comes_back,
)
from tests.store.test_listing import (
    test_a_clip_in_doubt_is_not_deleted,
    test_a_deleted_clip_stays_in_the_reports_and_is_never_sent_twice,
    test_lists_counts_and_searches_follow_every_change,
    test_the_front_goes_before_scheduled_clips_and_the_latest_move_wins,
)
