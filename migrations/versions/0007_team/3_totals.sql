-- Running totals. A trigger only appends what changed, and the app folds that in as it commits. So whoever
-- adds to a batch holds no lock that the machine which uploads from it would wait for.
CREATE TABLE task_totals AS
SELECT batch_id, channel_id, status, is_deleted, count(*) AS clips, sum(size)::bigint AS size,
    sum(bytes_sent)::bigint AS bytes_sent, sum(step_units) AS step_units
FROM tasks
GROUP BY batch_id, channel_id, status, is_deleted;
ALTER TABLE task_totals ADD PRIMARY KEY (batch_id, channel_id, status, is_deleted);
CREATE TABLE task_total_changes (LIKE task_totals);

DO $$
DECLARE
    as_tasks text := $rule$may(editor) OR (may(viewer) AND status IN ('completed', 'failed', 'needs_review'))$rule$;
BEGIN
    CALL team_allow('task_totals', 'SELECT', as_tasks);
    CALL team_allow('task_total_changes', 'SELECT', as_tasks);
END $$;

DROP VIEW task_tallies;
CREATE VIEW task_tallies WITH (security_invoker) AS
SELECT status, channel_id, batch_id, sum(clips)::bigint AS clips, sum(size)::bigint AS size,
    sum(bytes_sent)::bigint AS bytes_sent, sum(step_units)::bigint AS step_units
FROM (TABLE task_totals UNION ALL TABLE task_total_changes) AS parts
WHERE NOT is_deleted
GROUP BY status, channel_id, batch_id
HAVING sum(clips) > 0;
GRANT SELECT ON task_tallies TO PUBLIC;

CREATE FUNCTION count_task() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO task_total_changes VALUES
        (OLD.batch_id, OLD.channel_id, OLD.status, OLD.is_deleted, -1, -OLD.size, -OLD.bytes_sent, -OLD.step_units);
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO task_total_changes VALUES
        (NEW.batch_id, NEW.channel_id, NEW.status, NEW.is_deleted, 1, NEW.size, NEW.bytes_sent, NEW.step_units);
    END IF;
    RETURN NULL;
END $$;
REVOKE ALL ON FUNCTION count_task FROM PUBLIC;
CREATE TRIGGER count AFTER INSERT OR DELETE ON tasks FOR EACH ROW EXECUTE FUNCTION count_task();
CREATE TRIGGER recount AFTER UPDATE ON tasks FOR EACH ROW WHEN (
    (OLD.batch_id, OLD.channel_id, OLD.status, OLD.is_deleted, OLD.size, OLD.bytes_sent, OLD.step_units)
        <> (NEW.batch_id, NEW.channel_id, NEW.status, NEW.is_deleted, NEW.size, NEW.bytes_sent, NEW.step_units)
) EXECUTE FUNCTION count_task();

-- It changes no sum. Rows are taken in one order, so that two writers cannot deadlock.
CREATE FUNCTION fold_task_totals() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM task_total_changes) OR team_channels('editor') = '{}' THEN
        RETURN;
    END IF;
    WITH changes AS (DELETE FROM task_total_changes RETURNING *)
    INSERT INTO task_totals AS total
    SELECT batch_id, channel_id, status, is_deleted, sum(clips), sum(size), sum(bytes_sent), sum(step_units)
    FROM changes GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (batch_id, channel_id, status, is_deleted) DO UPDATE SET
        clips = total.clips + excluded.clips, size = total.size + excluded.size,
        bytes_sent = total.bytes_sent + excluded.bytes_sent, step_units = total.step_units + excluded.step_units;
    DELETE FROM task_totals WHERE (clips, size, bytes_sent, step_units) = (0, 0, 0, 0);
END $$;

CREATE OR REPLACE FUNCTION team_sees_batch(batch text) RETURNS boolean
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
DECLARE
    channels text[] := ARRAY(
        SELECT channel_id FROM (TABLE task_totals UNION ALL TABLE task_total_changes) AS parts
        WHERE batch_id = batch GROUP BY channel_id HAVING sum(clips) > 0
    );
BEGIN
    RETURN channels <> '{}' AND channels <@ team_channels('editor');
END $$;
