-- As in SQLite, text has no greatest length and is compared by code point, whatever the server's locale.
DO $$
DECLARE
    found record;
BEGIN
    FOR found IN
        SELECT table_name, string_agg(format('ALTER %I TYPE text COLLATE "C"', column_name), ', ') AS changes
        FROM information_schema.columns
        WHERE table_schema = 'public' AND data_type IN ('text', 'character varying')
            AND table_name != 'alembic_version'
        GROUP BY table_name
    LOOP
        EXECUTE format('ALTER TABLE %I %s', found.table_name, found.changes);
    END LOOP;
END $$;

-- What only Python can work out about a task's text.
CREATE TABLE task_texts (
    serial bigint PRIMARY KEY REFERENCES tasks (serial) ON DELETE CASCADE,
    title_order bytea NOT NULL,
    product_order bytea NOT NULL,
    names text COLLATE "C" NOT NULL,
    words text COLLATE "C" NOT NULL
);

-- Views, where SQLite has tables and triggers: each member counts and lists only the tasks that they may see.
CREATE VIEW task_tallies WITH (security_invoker) AS
SELECT status, channel_id, batch_id, count(*) AS clips, sum(size)::bigint AS size,
    sum(bytes_sent)::bigint AS bytes_sent, sum(step_units) AS step_units
FROM tasks
WHERE NOT is_deleted
GROUP BY status, channel_id, batch_id;

CREATE VIEW task_list WITH (security_invoker) AS
SELECT serial,
    CASE WHEN is_deleted THEN 7 ELSE CASE status
        WHEN 'awaiting_approval' THEN -1 WHEN 'needs_review' THEN 0 WHEN 'failed' THEN 1 WHEN 'active' THEN 2
        WHEN 'pending' THEN 3 WHEN 'paused' THEN 4 WHEN 'completed' THEN 5 ELSE 6
    END END AS stage,
    id IN (SELECT task_id FROM jobs WHERE jobs.status = 'failed') AS has_failed_step,
    CASE WHEN status IN ('completed', 'cancelled') THEN touched_at END AS done_at,
    batch_id, id, due_at, size, title_order, product_order, names, words
FROM tasks LEFT JOIN task_texts USING (serial);
