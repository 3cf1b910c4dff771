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
