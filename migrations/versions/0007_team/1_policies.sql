-- The same rules in another form. The planner took `ARRAY[channel, '*'] && channels` to hold for one row in a
-- hundred, and so sorted the whole queue where an index was in the right order already.
CREATE OR REPLACE PROCEDURE team_allow(subject regclass, privileges text, rule text) LANGUAGE plpgsql AS $$
DECLARE
    action text;
BEGIN
    rule := regexp_replace(rule, '\mmay\((\w+)\)', 'may(\1, channel_id)', 'g');
    -- As sub-selects, the caller's channels are looked up once for a statement, not for each row.
    rule := regexp_replace(
        rule, '\mmay\((\w+), ([^()]*(\([^()]*\))?)\)',
        '((SELECT team_may(''\1'', ''*'')) OR (\2) = ANY ((SELECT team_channels(''\1''))::text[]))', 'g'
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

DROP POLICY select_0 ON tasks;
DROP POLICY insert_1 ON tasks;
DROP POLICY update_2 ON tasks;
CALL team_allow('tasks', 'SELECT',
    $$may(editor) OR (may(viewer) AND status IN ('completed', 'failed', 'needs_review'))$$);
-- The other columns that may be updated keep their grants.
CALL team_allow('tasks', 'INSERT, UPDATE (status)', 'may(editor)');

-- They only read, so a search may be shared between the server's cores.
ALTER FUNCTION team_channels PARALLEL RESTRICTED;
ALTER FUNCTION team_may PARALLEL RESTRICTED;

-- A machine asks each of its channels for the next clip, and so reads past no other channel's.
CREATE INDEX ix_tasks_in_channels_line ON tasks (status, channel_id, due_at, position);
