-- Writers take turns, as in SQLite. A table's lock, since any login at all could hold an advisory one.
CREATE TABLE write_turn ();

CREATE FUNCTION take_turn() RETURNS void LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    LOCK TABLE write_turn IN EXCLUSIVE MODE;
END $$;

-- Serials run through the whole team, though a member sees only some of the rows.
CREATE FUNCTION last_task_serial() RETURNS bigint LANGUAGE sql STABLE SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp AS 'SELECT max(serial) FROM tasks';

CREATE FUNCTION last_edit_serial() RETURNS integer LANGUAGE sql STABLE SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp AS 'SELECT max(serial) FROM edits';

CREATE FUNCTION last_link_number() RETURNS integer LANGUAGE sql STABLE SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp AS 'SELECT max(number) FROM link_numbers';

-- Two machines may use the same path for different folders.
ALTER TABLE watches DROP CONSTRAINT uq_watches_root, ADD UNIQUE (machine, root);
ALTER TABLE product_folders DROP CONSTRAINT pk_product_folders, ADD PRIMARY KEY (machine, path);

-- Changes when a dump is restored, a backup is recovered, or a standby takes over.
CREATE FUNCTION incarnation() RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN concat_ws(
        ' ', (pg_control_system()).system_identifier, (pg_control_checkpoint()).timeline_id,
        to_regclass('public.tasks')::oid
    );
END $$;
INSERT INTO system_state VALUES ('incarnation', to_json(incarnation()));

-- Such a database may have forgotten uploads, so the channels are asked first: see store.restoring.doubt_since.
CREATE FUNCTION notice_restore() RETURNS void LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp AS $$
DECLARE
    since json;
BEGIN
    UPDATE system_state SET value = to_json(incarnation())
    WHERE key = 'incarnation' AND value #>> '{}' <> incarnation();
    IF NOT FOUND THEN
        RETURN;
    END IF;
    since := coalesce(
        (SELECT value -> 'since' FROM system_state WHERE key = 'restored'),
        (SELECT to_json(max(touched_at) AT TIME ZONE 'UTC') FROM tasks)
    );
    DELETE FROM system_state WHERE starts_with(key, 'restored');
    INSERT INTO system_state (key, value)
    VALUES ('restored', json_build_object('since', since, 'last_serial', coalesce(last_task_serial(), 0)));
    UPDATE jobs SET write_sent = true WHERE status <> 'done';
END $$;
