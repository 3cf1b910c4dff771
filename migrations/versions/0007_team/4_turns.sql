-- Adding clips has a turn of its own, which comes before the queue's `write_turn`: see store.write_locks.
CREATE TABLE new_clips_turn ();
ALTER TABLE new_clips_turn ENABLE ROW LEVEL SECURITY;
CREATE POLICY nobody ON new_clips_turn USING (false);

CREATE FUNCTION take_new_clips_turn() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    IF team_channels('editor') <> '{}' THEN
        LOCK TABLE new_clips_turn IN EXCLUSIVE MODE;
    END IF;
    -- notice_restore is about to write to the queue.
    IF EXISTS (SELECT FROM system_state WHERE key = 'incarnation' AND value #>> '{}' <> incarnation()) THEN
        PERFORM take_turn();
    END IF;
END $$;
