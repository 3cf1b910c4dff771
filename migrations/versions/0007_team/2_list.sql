-- The list becomes a table, as in SQLite. Triggers keep its states in step, and the app writes its texts.
DROP VIEW task_list;

CREATE VIEW task_states WITH (security_invoker) AS
SELECT serial, due_at, size,
    CASE WHEN is_deleted THEN 7 ELSE CASE status
        WHEN 'awaiting_approval' THEN -1 WHEN 'needs_review' THEN 0 WHEN 'failed' THEN 1 WHEN 'active' THEN 2
        WHEN 'pending' THEN 3 WHEN 'paused' THEN 4 WHEN 'completed' THEN 5 ELSE 6
    END END AS stage,
    has_failed_step,
    has_failed_step OR status IN ('needs_review', 'failed') OR (status = 'awaiting_approval' AND problem IS NOT NULL)
        AS needs_person,
    channel_id, batch_id, id,
    CASE WHEN status IN ('completed', 'cancelled') THEN touched_at END AS done_at
FROM tasks, LATERAL (
    SELECT EXISTS (SELECT FROM jobs WHERE task_id = tasks.id AND jobs.status = 'failed')
) AS steps (has_failed_step);

-- An index takes no long key, so the orders are cut, here and in store.repositories.listing.
CREATE TABLE task_list AS
SELECT task_states.*, packed_texts.names, description,
    substr(title_order, 1, 1000) AS title_order, substr(product_order, 1, 1000) AS product_order
FROM task_states LEFT JOIN task_texts USING (serial) LEFT JOIN packed_texts USING (serial)
ORDER BY serial;
DROP TABLE task_texts, packed_texts;

-- Each order has an index that also holds what the rules and the usual filters ask, so no page reads the table.
ALTER TABLE task_list
    ADD PRIMARY KEY (serial) INCLUDE (stage, channel_id, done_at),
    ADD FOREIGN KEY (serial) REFERENCES tasks (serial) ON DELETE CASCADE;
CREATE INDEX ix_task_list_stage ON task_list (stage, serial) INCLUDE (channel_id, done_at);
CREATE INDEX ix_task_list_title_order ON task_list (title_order, serial) INCLUDE (stage, channel_id, done_at);
CREATE INDEX ix_task_list_product_order ON task_list (product_order, serial) INCLUDE (stage, channel_id, done_at);
CREATE INDEX ix_task_list_due_at ON task_list (due_at, serial) INCLUDE (stage, channel_id, done_at);
CREATE INDEX ix_task_list_size ON task_list (size, serial) INCLUDE (stage, channel_id, done_at);
CREATE INDEX ix_task_list_batch_id ON task_list (batch_id);
CREATE INDEX ix_task_list_needs_person ON task_list (serial) WHERE needs_person;
ANALYZE task_list;

-- A viewer's stages are needs_review, failed and completed.
CALL team_allow('task_list', 'SELECT', 'may(editor) OR (may(viewer) AND stage IN (0, 1, 5))');
CALL team_allow('task_list', 'UPDATE (names, description, title_order, product_order)', $$may(manager) OR (
    may(editor) AND (SELECT status IN ('awaiting_approval', 'cancelled') FROM tasks WHERE serial = task_list.serial)
)$$);

CREATE FUNCTION list_new_task() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    INSERT INTO task_list SELECT * FROM task_states WHERE serial = NEW.serial;
    RETURN NULL;
END $$;
CREATE TRIGGER list_new AFTER INSERT ON tasks FOR EACH ROW EXECUTE FUNCTION list_new_task();

CREATE FUNCTION relist_task() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
DECLARE
    task text;
BEGIN
    IF TG_TABLE_NAME = 'jobs' THEN
        task := coalesce(NEW.task_id, OLD.task_id);
    ELSE
        task := NEW.id;
    END IF;
    UPDATE task_list SET (due_at, size, stage, has_failed_step, needs_person, batch_id, done_at) =
        (now.due_at, now.size, now.stage, now.has_failed_step, now.needs_person, now.batch_id, now.done_at)
    FROM task_states AS now WHERE now.id = task AND now.serial = task_list.serial;
    RETURN NULL;
END $$;
CREATE TRIGGER relist AFTER UPDATE ON tasks FOR EACH ROW WHEN (
    (OLD.status, OLD.is_deleted, OLD.batch_id, OLD.due_at, OLD.size)
        <> (NEW.status, NEW.is_deleted, NEW.batch_id, NEW.due_at, NEW.size)
    OR NEW.status IN ('completed', 'cancelled', 'awaiting_approval')
) EXECUTE FUNCTION relist_task();
CREATE TRIGGER relist_added AFTER INSERT ON jobs FOR EACH ROW WHEN (NEW.status = 'failed')
    EXECUTE FUNCTION relist_task();
CREATE TRIGGER relist AFTER UPDATE OF status ON jobs FOR EACH ROW WHEN ('failed' IN (OLD.status, NEW.status))
    EXECUTE FUNCTION relist_task();
CREATE TRIGGER relist_dropped AFTER DELETE ON jobs FOR EACH ROW WHEN (OLD.status = 'failed')
    EXECUTE FUNCTION relist_task();

REVOKE ALL ON FUNCTION list_new_task, relist_task FROM PUBLIC;
