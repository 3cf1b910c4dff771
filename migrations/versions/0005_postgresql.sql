-- A webhook is its member's alone. Only the triggers make deliveries, so that nobody can forge one for
-- another member's webhook to sign, or learn that it exists.
ALTER TABLE webhooks ALTER member SET DEFAULT session_user;
CALL team_allow('webhooks', 'SELECT, INSERT, UPDATE, DELETE', 'member = session_user');
CALL team_allow('webhook_deliveries', 'SELECT, UPDATE (attempts, not_before), DELETE',
    'webhook_id IN (SELECT id FROM webhooks) AND (channel_id IS NULL OR may(viewer))');

-- A machine that joins again as another member brings its webhook along, and none of the old news.
CREATE FUNCTION webhooks_change_hands() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    DELETE FROM webhooks WHERE id = NEW.id AND member <> session_user;
    RETURN NEW;
END $$;

CREATE TRIGGER webhooks_change_hands BEFORE INSERT ON webhooks
FOR EACH ROW EXECUTE FUNCTION webhooks_change_hands();

CREATE FUNCTION webhooks_hear_of_task() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    -- A seller's data that is moved in brings its old log, which is no news.
    IF NEW.at > (now() AT TIME ZONE 'UTC') - interval '1 hour' AND EXISTS (SELECT FROM webhooks) THEN
        DELETE FROM webhook_deliveries WHERE at < (now() AT TIME ZONE 'UTC') - interval '30 days';
        INSERT INTO webhook_deliveries (webhook_id, event, channel_id, task_id, problem, at)
        SELECT webhooks.id, news.event, news.channel_id, NEW.task_id, NEW.problem, NEW.at
        FROM webhooks, (
            -- A later step that fails is logged as 'failed' too, but its clip is on the channel.
            SELECT channel_id, CASE WHEN NEW.event = 'completed' THEN 'uploaded'
                WHEN status = 'failed' THEN 'failed' ELSE 'needs_you' END AS event
            FROM tasks WHERE id = NEW.task_id
        ) AS news
        WHERE strpos(webhooks.events, news.event) > 0
            -- In here, current_user is the database's owner, who sees all.
            AND (webhooks.member = current_user OR team_member_may(webhooks.member, 'viewer', news.channel_id));
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER webhooks_hear AFTER INSERT ON logs FOR EACH ROW
WHEN (NEW.event IN ('completed', 'failed', 'needs_review')) EXECUTE FUNCTION webhooks_hear_of_task();

-- A clip that waits for approval needs those who may give it. One that is sent back needs whoever queued it.
CREATE FUNCTION webhooks_hear_of_approval() RETURNS trigger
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
        WHEN NEW.problem IS NULL THEN team_member_may(member, 'manager', NEW.channel_id)
        ELSE team_member_may(member, 'editor', NEW.channel_id) AND member IN (
            SELECT login FROM team_members JOIN team_clips ON queued_by = name WHERE task_id = NEW.id
        )
    END;
    RETURN NULL;
END $$;

CREATE TRIGGER webhooks_hear AFTER INSERT OR UPDATE ON tasks FOR EACH ROW
WHEN (NEW.status = 'awaiting_approval') EXECUTE FUNCTION webhooks_hear_of_approval();

-- A sign-in or a Google project is one member's to mend, so only that member's webhooks hear of it.
CREATE FUNCTION webhooks_hear_of_hold() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    IF (NEW.scope = 'project' OR NEW.scope LIKE 'channel:%')
        AND NEW.problem ->> 'code' IS DISTINCT FROM OLD.problem ->> 'code' THEN
        INSERT INTO webhook_deliveries (webhook_id, event, channel_id, problem, at)
        SELECT id, 'needs_you', nullif(substr(NEW.scope, 9), ''), NEW.problem, now() AT TIME ZONE 'UTC'
        FROM webhooks WHERE member = session_user AND strpos(events, 'needs_you') > 0;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER webhooks_hear AFTER INSERT OR UPDATE ON machine_holds
FOR EACH ROW EXECUTE FUNCTION webhooks_hear_of_hold();

REVOKE ALL ON FUNCTION webhooks_change_hands, webhooks_hear_of_task, webhooks_hear_of_approval,
    webhooks_hear_of_hold FROM PUBLIC;
