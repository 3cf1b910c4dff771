-- A member is a login of the server. Its name is random, so the server's catalogue tells nobody who it is.
CREATE TYPE team_role AS ENUM ('viewer', 'editor', 'manager', 'owner');

CREATE TABLE team_members (
    login text PRIMARY KEY,
    name text NOT NULL,
    has_joined boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX uq_team_members_name ON team_members (lower(name));

-- The channel '*' stands for every channel, also those that are connected later.
CREATE TABLE team_roles (
    login text REFERENCES team_members ON DELETE CASCADE,
    channel_id text,
    role team_role NOT NULL,
    PRIMARY KEY (login, channel_id)
);

-- Each channel's keys are derived from these. No member can read them.
CREATE TABLE team_secrets (
    generation integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    secret bytea NOT NULL DEFAULT uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())
        || uuid_send(gen_random_uuid())
);
INSERT INTO team_secrets DEFAULT VALUES;

-- Who has to do with a clip. Only triggers and functions write it.
CREATE TABLE team_clips (
    task_id text COLLATE "C" PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    queued_by text NOT NULL DEFAULT '',
    is_approved boolean NOT NULL DEFAULT true,
    assignee text REFERENCES team_members ON DELETE SET NULL,
    claimed_by text REFERENCES team_members ON DELETE SET NULL
);

-- It holds names, not logins, so that it outlives a member.
CREATE TABLE team_audit (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamp NOT NULL DEFAULT (clock_timestamp() AT TIME ZONE 'UTC'),
    member text NOT NULL,
    deed text NOT NULL,
    channel_id text,
    task_id text,
    subject text NOT NULL,
    detail text NOT NULL
);
CREATE INDEX ix_team_audit_at ON team_audit (at);
CREATE INDEX ix_team_audit_task_id ON team_audit (task_id);

-- Rows that have no channel belong to the login that made them.
ALTER TABLE batches ADD member text NOT NULL DEFAULT session_user;
ALTER TABLE edits ADD member text NOT NULL DEFAULT session_user;
ALTER TABLE messages ADD member text NOT NULL DEFAULT session_user;
ALTER TABLE watches ADD member text NOT NULL DEFAULT session_user;
ALTER TABLE product_folders ADD member text NOT NULL DEFAULT session_user;
ALTER TABLE machine_state ADD member text NOT NULL DEFAULT session_user;

-- One value that the app cannot hold, or that overflows a sum, would stop everyone's lists.
ALTER TABLE tasks ADD CONSTRAINT ck_tasks_legible CHECK (
    status IN (
        'pending', 'active', 'paused', 'completed', 'failed', 'cancelled', 'needs_review', 'awaiting_approval'
    )
    AND kind IN ('video', 'short') AND visibility IN ('public', 'scheduled', 'unlisted', 'private')
    AND size BETWEEN 0 AND 1e13 AND bytes_sent BETWEEN 0 AND 1e13 AND step_units BETWEEN 0 AND 1e6
    AND duration_s BETWEEN 0 AND 1e9 AND speed_bps BETWEEN 0 AND 1e18
);
DO $$
DECLARE
    found record;
BEGIN
    FOR found IN
        SELECT table_name, string_agg(format($rule$%I BETWEEN '1900-01-01' AND '9999-12-31'$rule$, column_name), ' AND ')
            AS rule
        FROM information_schema.columns JOIN pg_tables ON (schemaname, tablename) = (table_schema, table_name)
        WHERE table_schema = 'public' AND data_type LIKE 'timestamp%'
        GROUP BY table_name
    LOOP
        EXECUTE format(
            'ALTER TABLE %I ADD CONSTRAINT %I CHECK (%s)',
            found.table_name, 'ck_' || found.table_name || '_times', found.rule
        );
    END LOOP;
END $$;
