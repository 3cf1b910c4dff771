-- Which rows each member may read and write. A table that is not named here is closed to all of them.
--
-- Privileges are granted to PUBLIC, but only members may connect, and no rule holds for anyone else. In a rule,
--   may(editor)       is: the caller is at least an editor of this row's channel;
--   may(editor, X)    of the channel X, where '*' is all of them;
--   anywhere(editor)  of some channel.
-- A rule that reads another table sees only what that table's own rules show.

CREATE PROCEDURE team_allow(subject regclass, privileges text, rule text) LANGUAGE plpgsql AS $$
DECLARE
    action text;
BEGIN
    rule := regexp_replace(rule, '\mmay\((\w+)\)', 'may(\1, channel_id)', 'g');
    -- As sub-selects, the caller's channels are looked up once for a statement, not for each row.
    rule := regexp_replace(
        rule, '\mmay\((\w+), ([^()]*(\([^()]*\))?)\)',
        '(ARRAY[(\2)::text, ''*''] && (SELECT team_channels(''\1'')))', 'g'
    );
    rule := regexp_replace(rule, '\manywhere\((\w+)\)', '((SELECT team_channels(''\1'')) <> ''{}'')', 'g');
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', subject);
    EXECUTE format('GRANT %s ON %s TO PUBLIC', privileges, subject);
    FOR action IN SELECT (regexp_matches(privileges, 'SELECT|INSERT|UPDATE|DELETE', 'g'))[1] LOOP
        EXECUTE format(
            'CREATE POLICY %I ON %s FOR %s %s (%s)',
            lower(action) || '_' || (SELECT count(*) FROM pg_policy WHERE polrelid = subject), subject, action,
            CASE action WHEN 'INSERT' THEN 'WITH CHECK' ELSE 'USING' END, rule
        );
    END LOOP;
END $$;

CALL team_allow('alembic_version', 'SELECT', 'true');

-- The queue. A viewer sees what a report tells of, and no drafts. What makes a clip that clip never changes.
CALL team_allow('tasks', 'SELECT',
    $$may(editor) OR (may(viewer) AND status IN ('completed', 'failed', 'needs_review'))$$);
CALL team_allow('tasks',
    'INSERT, UPDATE ('
    'batch_id, status, visibility, due_at, position, not_before, touched_at, size, bytes_sent, bytes_confirmed, '
    'speed_bps, step_units, claim, worker, attempts, session, session_opened_at, sessions_opened, final_sent, '
    'reviewed, video_id, root, relative_path, mtime_ns, duration_s, kind, product_key, product_name, '
    'video_number, title, problem, extras, metadata, recipe, is_deleted, machine, lease_until)',
    'may(editor)');
GRANT SELECT ON task_list, task_tallies TO PUBLIC;
CALL team_allow('task_texts', 'SELECT', $$may(editor, '*') OR serial IN (SELECT serial FROM tasks)$$);
CALL team_allow('task_texts', 'INSERT, DELETE', $$EXISTS (
    SELECT FROM tasks WHERE tasks.serial = task_texts.serial
        AND (may(manager) OR (may(editor) AND status IN ('awaiting_approval', 'cancelled')))
)$$);
CALL team_allow('batches', 'SELECT, INSERT, UPDATE', 'member = session_user AND anywhere(editor)');
CALL team_allow('batches', 'SELECT', $$may(editor, '*') OR team_sees_batch(id)$$);

CALL team_allow('jobs', 'SELECT', 'may(viewer)');
CALL team_allow('jobs', 'INSERT', $$may(manager)
    AND EXISTS (SELECT FROM tasks WHERE id = task_id AND tasks.channel_id = jobs.channel_id)$$);
CALL team_allow('jobs',
    'UPDATE (status, cost, not_before, attempts, write_sent, touched_at, problem, machine, lease_until), DELETE',
    'may(manager)');
CALL team_allow('logs', 'SELECT', 'EXISTS (SELECT FROM tasks WHERE tasks.id = task_id)');
CALL team_allow('logs', 'INSERT, DELETE', 'EXISTS (SELECT FROM tasks WHERE tasks.id = task_id AND may(manager))');
CALL team_allow('logs', 'INSERT', $$event IN ('queued', 'edited', 'retried', 'relinked', 'cancelled', 'taken_off')
    AND EXISTS (SELECT FROM tasks WHERE tasks.id = task_id AND may(editor))$$);
GRANT USAGE ON SEQUENCE logs_id_seq TO PUBLIC;
CALL team_allow('upload_history', 'SELECT', 'may(viewer)');
CALL team_allow('upload_history', 'INSERT', 'may(manager)');

-- Edits. One of a published video is a row here and a job, so an editor can make or alter neither.
CALL team_allow('edits', 'SELECT, INSERT, DELETE', 'member = session_user AND anywhere(editor)');
CALL team_allow('edits', 'SELECT, UPDATE (is_undone)', $$(member = session_user AND anywhere(editor))
    OR id IN (SELECT edit_id FROM clip_edits JOIN tasks ON tasks.id = task_id WHERE may(manager))$$);
CALL team_allow('clip_edits', 'SELECT', 'EXISTS (SELECT FROM tasks WHERE id = task_id AND may(editor))');
CALL team_allow('clip_edits', 'INSERT', $$team_made_edit(edit_id) AND EXISTS (
    SELECT FROM tasks WHERE id = task_id AND (may(manager) OR (may(editor) AND status <> 'completed'))
)$$);
CALL team_allow('clip_edits', 'UPDATE', 'EXISTS (SELECT FROM tasks WHERE id = task_id AND may(manager))');
CALL team_allow('stale_left', 'SELECT, INSERT, UPDATE',
    'EXISTS (SELECT FROM tasks WHERE id = task_id AND may(editor))');

-- Channels.
CALL team_allow('accounts', 'SELECT', 'may(viewer)');
CALL team_allow('accounts', 'INSERT, UPDATE, DELETE', 'may(manager)');
CALL team_allow('video_views', 'SELECT', 'may(viewer)');
CALL team_allow('video_views', 'INSERT, DELETE', 'may(manager)');
CALL team_allow('playlists', 'SELECT', 'may(editor)');
CALL team_allow('playlists', 'INSERT, UPDATE, DELETE', 'may(manager)');
CALL team_allow('channel_affiliates', 'SELECT', 'may(editor)');
CALL team_allow('channel_affiliates', 'INSERT, UPDATE', 'may(manager)');
CALL team_allow('studio_ticks', 'SELECT', 'video_id IN (SELECT video_id FROM tasks WHERE may(editor))');
CALL team_allow('studio_ticks', 'INSERT, UPDATE, DELETE',
    'video_id IN (SELECT video_id FROM tasks WHERE may(manager))');

-- What rations the work. A scope or a key that ends in a colon and a channel's id is that channel's.
CALL team_allow('quota_use', 'SELECT', 'anywhere(editor)');
CALL team_allow('quota_use', 'INSERT, UPDATE', 'anywhere(manager)');
CALL team_allow('holds', 'SELECT',
    $$CASE WHEN scope ~ ':' THEN may(editor, split_part(scope, ':', -1)) ELSE anywhere(editor) END$$);
CALL team_allow('holds', 'INSERT, UPDATE, DELETE',
    $$CASE WHEN scope ~ ':' THEN may(manager, split_part(scope, ':', -1)) ELSE anywhere(manager) END$$);
CALL team_allow('system_state', 'SELECT',
    $$CASE WHEN key ~ ':' THEN may(editor, split_part(key, ':', -1)) ELSE anywhere(editor) END$$);
CALL team_allow('system_state', 'INSERT, UPDATE, DELETE',
    $$CASE WHEN key ~ ':' THEN may(manager, split_part(key, ':', -1)) ELSE anywhere(manager) END$$);

-- What the team shares. A template's words reach a manager's clips unreviewed, so an editor only reads them.
CALL team_allow('templates', 'SELECT', 'anywhere(editor)');
CALL team_allow('templates', 'INSERT, UPDATE, DELETE', 'anywhere(manager)');
CALL team_allow('clip_numbers', 'SELECT',
    $$may(editor, '*') OR fingerprint IN (SELECT fingerprint FROM tasks WHERE may(editor))
    OR fingerprint IN (SELECT fingerprint FROM upload_history WHERE may(editor))$$);
CALL team_allow('clip_numbers', 'INSERT', 'anywhere(editor)');
CALL team_allow('clip_numbers', 'DELETE', 'anywhere(manager)' || $$
    AND (may(manager, '*') OR fingerprint IN (SELECT fingerprint FROM tasks WHERE may(manager))
        OR fingerprint IN (SELECT fingerprint FROM upload_history WHERE may(manager)))$$);
CALL team_allow('link_numbers', 'SELECT',
    $$may(editor, '*') OR product_key IN (SELECT product_key FROM tasks WHERE may(editor))$$);
CALL team_allow('link_numbers', 'INSERT', 'anywhere(editor)');
-- Shopee's report does not say whose channel an order came from.
CALL team_allow('order_items', 'SELECT, INSERT, DELETE', $$may(manager, '*')$$);

-- What is each member's own.
CALL team_allow('machine_state', 'SELECT, INSERT, UPDATE, DELETE', 'member = session_user AND anywhere(editor)');
CALL team_allow('messages', 'SELECT, INSERT, UPDATE, DELETE', 'member = session_user AND anywhere(editor)');
CALL team_allow('product_folders', 'SELECT', $$(member = session_user AND anywhere(editor))
    OR (may(editor) AND starts_with(path, 'drive:') AND NOT is_forgotten)$$);
CALL team_allow('product_folders', 'INSERT, UPDATE',
    'member = session_user AND anywhere(editor) AND (channel_id IS NULL OR may(editor))');
CALL team_allow('watches', 'SELECT, INSERT, UPDATE, DELETE', 'member = session_user AND anywhere(editor)');
CALL team_allow('watched_files', 'SELECT, INSERT, DELETE', 'watch_id IN (SELECT id FROM watches)');
CALL team_allow('watched_contents', 'SELECT, INSERT, DELETE', 'watch_id IN (SELECT id FROM watches)');

-- The team itself is only read. Someone with a role on every channel is everyone's colleague.
CALL team_allow('team_roles', 'SELECT',
    $$login = session_user OR may(editor) OR (channel_id = '*' AND anywhere(editor))$$);
CALL team_allow('team_members', 'SELECT',
    $$login = session_user OR may(editor, '*') OR login IN (SELECT login FROM team_roles)$$);
CALL team_allow('team_clips', 'SELECT', 'EXISTS (SELECT FROM tasks WHERE id = task_id AND may(editor))');
CALL team_allow('team_audit', 'SELECT', 'may(editor)');

-- Only functions reach these.
ALTER TABLE team_secrets ENABLE ROW LEVEL SECURITY;
CREATE POLICY nobody ON team_secrets USING (false);
ALTER TABLE write_turn ENABLE ROW LEVEL SECURITY;
CREATE POLICY nobody ON write_turn USING (false);

-- A rule hides rows in silence. Where that would pass for success, the statement is refused aloud.
CREATE FUNCTION team_require() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF team_channels('manager') = '{}' OR (TG_NARGS > 0 AND NOT team_may('manager', TG_ARGV[0])) THEN
        PERFORM team_refuse('not_allowed');
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER team_require BEFORE DELETE ON templates EXECUTE FUNCTION team_require();
CREATE TRIGGER team_require BEFORE DELETE ON order_items EXECUTE FUNCTION team_require('*');

-- The app keeps notes for itself, such as which commands it has done. A viewer's are dropped.
CREATE FUNCTION team_own_note() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN team_channels('editor') <> '{}' THEN NEW END;
END $$;
CREATE TRIGGER team_own_note BEFORE INSERT ON machine_state FOR EACH ROW EXECUTE FUNCTION team_own_note();
CREATE TRIGGER team_own_note BEFORE INSERT ON messages FOR EACH ROW EXECUTE FUNCTION team_own_note();

-- Members may call only these. Whatever runs with the owner's rights finds its names where no member can write.
DO $$
DECLARE
    routine record;
BEGIN
    FOR routine IN
        SELECT oid::regprocedure AS signature, proname, prosecdef FROM pg_proc
        WHERE pronamespace = 'public'::regnamespace AND proname LIKE 'team\_%'
    LOOP
        IF routine.prosecdef THEN
            EXECUTE format('ALTER FUNCTION %s SET search_path = pg_catalog, public, pg_temp', routine.signature);
        END IF;
        IF routine.proname <> ALL (ARRAY[
            'team_refuse', 'team_channels', 'team_may', 'team_my_roles', 'team_sees_batch',
            'team_made_edit', 'team_channel_keys', 'team_clip_numbers', 'team_link_numbers',
            'team_assign', 'team_invite', 'team_join', 'team_set_role', 'team_cut_off', 'team_remove'
        ]) THEN
            EXECUTE format('REVOKE EXECUTE ON ROUTINE %s FROM PUBLIC', routine.signature);
        END IF;
    END LOOP;
END $$;
