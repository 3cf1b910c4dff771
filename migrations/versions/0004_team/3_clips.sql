-- What each role may do to a clip, and the record of what was done.

-- All that an approval is of.
CREATE FUNCTION team_content(clip tasks) RETURNS jsonb LANGUAGE sql STABLE
RETURN jsonb_build_object(
    'metadata', clip.metadata, 'recipe', clip.recipe, 'extras', clip.extras,
    'root', clip.root, 'relative_path', clip.relative_path, 'size', clip.size, 'mtime_ns', clip.mtime_ns,
    'duration_s', clip.duration_s, 'kind', clip.kind, 'product_key', clip.product_key,
    'product_name', clip.product_name, 'video_number', clip.video_number, 'title', clip.title,
    'visibility', clip.visibility, 'due_at', clip.due_at, 'step_units', clip.step_units
);

-- With no upload begun. The new claim number stops a worker that is sending it.
CREATE FUNCTION team_awaiting(clip tasks, claim integer) RETURNS tasks LANGUAGE sql STABLE
RETURN jsonb_populate_record(clip, jsonb_build_object(
    'status', 'awaiting_approval', 'claim', claim, 'worker', NULL, 'attempts', 0, 'problem', NULL,
    'session', NULL, 'session_opened_at', NULL, 'sessions_opened', 0, 'final_sent', false, 'reviewed', false,
    'bytes_sent', 0, 'bytes_confirmed', 0, 'speed_bps', 0, 'video_id', NULL, 'is_deleted', false,
    'machine', NULL, 'lease_until', NULL,
    'not_before', '1970-01-01', 'position', abs(clip.position), 'title', clip.metadata ->> 'title'
));

CREATE FUNCTION team_guard_new_clip() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    IF team_may('manager', NEW.channel_id) THEN
        RETURN NEW;
    END IF;
    -- The last serial of all would leave none for the others' clips.
    IF NEW.serial NOT BETWEEN 1 AND coalesce(last_task_serial(), 0) + 1000000 THEN
        PERFORM team_refuse('not_allowed');
    END IF;
    -- By way of jsonb, which refuses the JSON that no later statement could look into.
    RETURN team_awaiting(jsonb_populate_record(NEW, team_content(NEW)), 0);
END $$;
CREATE TRIGGER team_guard_new BEFORE INSERT ON tasks FOR EACH ROW EXECUTE FUNCTION team_guard_new_clip();

CREATE FUNCTION team_guard_clip() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    kept tasks;
BEGIN
    -- Back in the queue, it would reach the channel twice.
    IF OLD.status = 'completed' AND NEW.status <> 'completed' THEN
        PERFORM team_refuse('not_allowed');
    END IF;
    IF team_may('manager', OLD.channel_id) THEN
        -- To resume or retry a clip is not to approve it. To add it anew is to queue one's own.
        IF OLD.status NOT IN ('awaiting_approval', 'pending', 'active') AND NEW.status IN ('pending', 'active')
            AND NEW.batch_id = OLD.batch_id
            AND EXISTS (SELECT FROM team_clips WHERE task_id = OLD.id AND NOT is_approved)
        THEN
            RETURN team_awaiting(NEW, OLD.claim + 1);
        END IF;
        RETURN NEW;
    END IF;

    -- An editor has no say over a clip that is, or may be, on the channel.
    IF OLD.final_sent OR OLD.status = 'completed' OR NEW.status = 'completed'
        OR (OLD.status = 'needs_review' AND OLD.problem ->> 'code' IS DISTINCT FROM 'time_passed')
    THEN
        PERFORM team_refuse('not_allowed');
    END IF;
    -- Of all that he writes, only the content is taken.
    kept := jsonb_populate_record(OLD, team_content(NEW));
    kept.touched_at := NEW.touched_at;
    IF NEW.status = 'cancelled' AND OLD.status IN ('awaiting_approval', 'cancelled') THEN
        IF team_content(NEW) <> team_content(OLD) THEN
            UPDATE team_clips SET is_approved = false WHERE task_id = OLD.id;
            kept := team_awaiting(kept, OLD.claim + 1);
        END IF;
        kept.status := 'cancelled';
        kept.problem := NULL;
        kept.is_deleted := NEW.is_deleted;
        RETURN kept;
    END IF;
    IF team_content(NEW) <> team_content(OLD) OR NEW.status = 'awaiting_approval'
        OR (NEW.status = 'pending' AND OLD.status IN ('failed', 'cancelled'))
    THEN
        kept.batch_id := NEW.batch_id;
        RETURN team_awaiting(kept, OLD.claim + 1);
    END IF;
    IF to_jsonb(NEW) <> to_jsonb(kept) THEN
        PERFORM team_refuse('not_allowed');
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER team_guard BEFORE UPDATE ON tasks FOR EACH ROW EXECUTE FUNCTION team_guard_clip();

-- What the database's owner does, such as moving a seller's data in, is no member's work.
CREATE FUNCTION team_record(deed text, channel text, task text, subject text, detail text DEFAULT '')
RETURNS void LANGUAGE sql
BEGIN ATOMIC
    INSERT INTO team_audit (member, deed, channel_id, task_id, subject, detail)
    SELECT name, deed, channel, task, coalesce(subject, ''), coalesce(detail, '')
    FROM team_members WHERE login = session_user;
END;

CREATE FUNCTION team_record_new_clip() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    INSERT INTO team_clips (task_id, queued_by, is_approved)
    VALUES (NEW.id, coalesce(team_my_name(), ''), NEW.status <> 'awaiting_approval');
    PERFORM team_record('queued', NEW.channel_id, NEW.id, NEW.title);
    RETURN NULL;
END $$;
CREATE TRIGGER team_record_new AFTER INSERT ON tasks FOR EACH ROW EXECUTE FUNCTION team_record_new_clip();

CREATE FUNCTION team_record_clip() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    is_publisher boolean := team_may('manager', NEW.channel_id);
    is_live boolean := NEW.status IN ('pending', 'active');
    deed text := CASE
        WHEN NEW.batch_id <> OLD.batch_id THEN 'queued'
        WHEN is_publisher AND NEW.status = 'awaiting_approval' AND NEW.problem ->> 'code' = 'sent_back'
            AND NEW.problem::text IS DISTINCT FROM OLD.problem::text THEN 'sent_back'
        WHEN NEW.status = OLD.status THEN NULL
        WHEN NEW.status = 'completed' THEN 'uploaded'
        WHEN NEW.status IN ('paused', 'cancelled', 'failed') THEN NEW.status
        WHEN OLD.status = 'awaiting_approval' AND is_live THEN 'approved'
        WHEN OLD.status = 'paused' AND is_live THEN 'resumed'
        WHEN OLD.status IN ('failed', 'cancelled', 'needs_review') THEN 'retried'
    END;
BEGIN
    -- A publisher's worker notes a new file time, and what YouTube shows. Those are no edits.
    IF team_content(NEW) - 'mtime_ns' <> team_content(OLD) - 'mtime_ns'
        AND NEW.batch_id = OLD.batch_id AND NEW.status <> 'completed'
    THEN
        PERFORM team_record('edited', NEW.channel_id, NEW.id, NEW.title);
    END IF;
    IF deed IS NOT NULL THEN
        PERFORM team_record(deed, NEW.channel_id, NEW.id, NEW.title, CASE deed
            WHEN 'sent_back' THEN NEW.problem -> 'values' ->> 'note' WHEN 'uploaded' THEN NEW.video_id
        END);
    END IF;
    IF NEW.status <> OLD.status OR NEW.claim <> OLD.claim THEN
        UPDATE team_clips SET
            is_approved = is_live OR (is_approved AND NEW.status <> 'awaiting_approval'),
            queued_by = CASE deed WHEN 'queued' THEN coalesce(team_my_name(), '') ELSE queued_by END,
            claimed_by = (SELECT login FROM team_members WHERE login = session_user AND NEW.status = 'active')
        WHERE task_id = NEW.id;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER team_record AFTER UPDATE ON tasks FOR EACH ROW EXECUTE FUNCTION team_record_clip();

-- Returns how many it assigned. No name means nobody.
CREATE FUNCTION team_assign(task_ids text[], who text) RETURNS integer LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    chosen team_members;
    clip record;
    assigned integer := 0;
BEGIN
    SELECT * INTO chosen FROM team_members WHERE lower(name) = lower(who);
    FOR clip IN
        SELECT id, channel_id, title FROM tasks WHERE id = ANY (task_ids) AND team_may('editor', channel_id)
    LOOP
        IF NOT team_may('manager', clip.channel_id) THEN
            PERFORM team_refuse('not_allowed');
        ELSIF who IS NOT NULL AND NOT team_member_may(chosen.login, 'editor', clip.channel_id) THEN
            PERFORM team_refuse('cannot_assign', who);
        END IF;
        UPDATE team_clips SET assignee = chosen.login WHERE task_id = clip.id;
        PERFORM team_record('assigned', clip.channel_id, clip.id, clip.title, chosen.name);
        assigned := assigned + 1;
    END LOOP;
    RETURN assigned;
END $$;

CREATE FUNCTION team_record_other() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    changed jsonb := CASE TG_OP WHEN 'DELETE' THEN to_jsonb(OLD) ELSE to_jsonb(NEW) END;
BEGIN
    PERFORM team_record(TG_ARGV[0], changed ->> 'channel_id', changed ->> 'task_id', coalesce(
        changed -> 'template' ->> 'name', changed ->> 'title',
        (SELECT title FROM tasks WHERE id = changed ->> 'task_id')
    ));
    RETURN NULL;
END $$;
CREATE TRIGGER team_record AFTER INSERT ON jobs FOR EACH ROW WHEN (NEW.kind = 'edit')
    EXECUTE FUNCTION team_record_other('video_edited');
CREATE TRIGGER team_record AFTER INSERT OR UPDATE ON templates FOR EACH ROW
    EXECUTE FUNCTION team_record_other('template_saved');
CREATE TRIGGER team_record_gone AFTER DELETE ON templates FOR EACH ROW
    EXECUTE FUNCTION team_record_other('template_removed');
CREATE TRIGGER team_record AFTER INSERT ON accounts FOR EACH ROW
    EXECUTE FUNCTION team_record_other('channel_connected');
CREATE TRIGGER team_record_gone AFTER DELETE ON accounts FOR EACH ROW
    EXECUTE FUNCTION team_record_other('channel_disconnected');
