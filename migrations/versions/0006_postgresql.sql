-- team_guard_clip takes none of these from an editor.
GRANT UPDATE (content_hash, footage_hash, approval) ON tasks TO PUBLIC;

-- The member is part of the key, since a machine may join again as someone else.
ALTER TABLE known_files ADD member text NOT NULL DEFAULT session_user,
    DROP CONSTRAINT pk_known_files, ADD PRIMARY KEY (member, machine, path);
CALL team_allow('known_files', 'SELECT, INSERT, UPDATE', 'member = session_user AND anywhere(editor)');

-- An earlier approval has no hashes. It stands for files that have not been written since it was given.
UPDATE tasks SET approval = json_build_object('at', latest.at AT TIME ZONE 'UTC')
FROM (
    SELECT DISTINCT ON (task_id) task_id, deed, at FROM team_audit
    WHERE deed IN ('queued', 'approved') ORDER BY task_id, id DESC
) AS latest
WHERE latest.task_id = tasks.id AND latest.deed = 'approved' AND status <> 'awaiting_approval'
    AND (status <> 'completed' OR EXISTS (SELECT FROM jobs WHERE task_id = tasks.id AND status <> 'done'));

-- A clip that waits for approval needs those who may give it, also when its files have changed since the
-- last one. One that is sent back needs whoever queued it.
CREATE OR REPLACE FUNCTION webhooks_hear_of_approval() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    IF OLD.status = NEW.status AND OLD.problem::text IS NOT DISTINCT FROM NEW.problem::text THEN
        RETURN NULL;
    END IF;
    INSERT INTO webhook_deliveries (webhook_id, event, channel_id, task_id, problem, at)
    SELECT id, 'needs_you', NEW.channel_id, NEW.id,
        coalesce(NEW.problem, '{"code": "awaits_approval", "level": "warning", "values": {}}'),
        now() AT TIME ZONE 'UTC'
    FROM webhooks WHERE strpos(events, 'needs_you') > 0 AND CASE
        WHEN NEW.problem IS NULL OR NEW.problem ->> 'code' = 'changed_since_approval'
            THEN team_member_may(member, 'manager', NEW.channel_id)
        ELSE team_member_may(member, 'editor', NEW.channel_id) AND member IN (
            SELECT login FROM team_members JOIN team_clips ON queued_by = name WHERE task_id = NEW.id
        )
    END;
    RETURN NULL;
END $$;
