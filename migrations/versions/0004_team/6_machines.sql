-- One queue on many machines. A machine's name begins with its member's login, so nobody can speak for another's.
CREATE TABLE machines (machine text PRIMARY KEY, project text, running_until timestamp NOT NULL);
CREATE TABLE sign_ins (machine text, channel_id text COLLATE "C", PRIMARY KEY (machine, channel_id));
CREATE TABLE machine_holds (
    machine text, scope text COLLATE "C", problem json NOT NULL, until timestamp, PRIMARY KEY (machine, scope)
);
-- Where a machine has found a clip's file, if not where it was queued from.
CREATE TABLE places (
    task_id text COLLATE "C" REFERENCES tasks (id) ON DELETE CASCADE,
    machine text,
    channel_id text COLLATE "C" NOT NULL,
    root text COLLATE "C" NOT NULL,
    relative_path text COLLATE "C" NOT NULL,
    PRIMARY KEY (task_id, machine)
);
-- The tasks and jobs that a machine leaves to the others, and why.
CREATE TABLE passes (
    subject text COLLATE "C",
    machine text,
    channel_id text COLLATE "C" NOT NULL,
    problem json NOT NULL,
    until timestamp NOT NULL,
    tries integer NOT NULL,
    at_byte bigint NOT NULL,
    PRIMARY KEY (subject, machine)
);
CREATE INDEX ix_jobs_leased ON jobs (channel_id) WHERE machine IS NOT NULL;
GRANT UPDATE (machine, lease_until) ON tasks, jobs TO PUBLIC;

DO $$
DECLARE
    own text := $rule$starts_with(machine, session_user || ':')$rule$;
BEGIN
    CALL team_allow('machines', 'SELECT, INSERT, UPDATE', own || ' AND anywhere(editor)');
    CALL team_allow('sign_ins', 'SELECT', 'may(editor)');
    CALL team_allow('sign_ins', 'INSERT', own || ' AND may(manager)');
    CALL team_allow('sign_ins', 'DELETE', own);
    CALL team_allow('machines', 'SELECT', 'machine IN (SELECT machine FROM sign_ins)');
    CALL team_allow('machine_holds', 'SELECT, INSERT, UPDATE, DELETE', own || ' AND anywhere(editor)');
    CALL team_allow('machine_holds', 'SELECT', $rule$machine IN (SELECT machine FROM sign_ins)
        AND (scope !~ ':' OR may(editor, split_part(scope, ':', -1)))$rule$);
    CALL team_allow('places', 'SELECT', 'may(editor)');
    CALL team_allow('places', 'INSERT, UPDATE, DELETE', own || ' AND may(editor)
        AND EXISTS (SELECT FROM tasks WHERE id = task_id AND tasks.channel_id = places.channel_id)');
    CALL team_allow('passes', 'SELECT', 'may(editor)');
    CALL team_allow('passes', 'INSERT, UPDATE', own || ' AND may(manager)');
    CALL team_allow('passes', 'DELETE', 'may(manager)');
END $$;

CREATE FUNCTION forget_machines() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp AS $$
DECLARE
    subject text;
BEGIN
    FOREACH subject IN ARRAY ARRAY['machines', 'sign_ins', 'machine_holds', 'passes'] LOOP
        EXECUTE format('DELETE FROM %I WHERE starts_with(machine, $1)', subject) USING OLD.login || ':';
    END LOOP;
    RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION forget_machines FROM PUBLIC;
CREATE TRIGGER forget_machines AFTER DELETE ON team_members FOR EACH ROW EXECUTE FUNCTION forget_machines();
