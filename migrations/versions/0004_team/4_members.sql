-- Inviting, joining, changing roles and removing. A password comes only as its SCRAM verifier.

CREATE FUNCTION team_login_of(who text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    found_login text := (SELECT login FROM team_members WHERE lower(name) = lower(who));
BEGIN
    IF found_login IS DISTINCT FROM session_user AND team_channels('owner') = '{}' THEN
        PERFORM team_refuse('not_allowed');
    ELSIF found_login IS NULL THEN
        PERFORM team_refuse('unknown_member', who);
    END IF;
    RETURN found_login;
END $$;

CREATE FUNCTION team_disconnect(who text) RETURNS void LANGUAGE sql
BEGIN ATOMIC
    SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity WHERE usename = who AND pid <> pg_backend_pid();
END;

-- Another machine goes on from the same byte, and whatever is sealed from now on has a new key.
CREATE FUNCTION team_take_back(who text, channels text[]) RETURNS void LANGUAGE sql
BEGIN ATOMIC
    UPDATE tasks SET status = 'pending', claim = claim + 1, worker = NULL, machine = NULL, lease_until = NULL,
        touched_at = now() AT TIME ZONE 'UTC'
    WHERE status = 'active' AND ARRAY[channel_id::text, '*'] && channels
        AND id IN (SELECT task_id FROM team_clips WHERE claimed_by = who);
    INSERT INTO team_secrets DEFAULT VALUES;
END;

CREATE FUNCTION team_keep_an_owner(who text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF ARRAY(
        SELECT login FROM team_roles JOIN team_members USING (login)
        WHERE channel_id = '*' AND role = 'owner' AND has_joined
    ) = ARRAY[who] THEN
        PERFORM team_refuse('last_owner', (SELECT name FROM team_members WHERE login = who));
    END IF;
END $$;

-- No role takes the channels away.
CREATE FUNCTION team_give(who text, given team_role, channels text[], deed text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    channel text;
BEGIN
    IF coalesce(cardinality(channels), 0) = 0 THEN
        PERFORM team_refuse('which_channels');
    END IF;
    FOREACH channel IN ARRAY channels LOOP
        IF channel IS NULL OR channel !~ '^(\*|[A-Za-z0-9_-]{1,64})$' THEN
            PERFORM team_refuse('which_channels');
        ELSIF NOT team_may('owner', channel) THEN
            PERFORM team_refuse('not_allowed');
        END IF;
        -- A role on every channel replaces those on single ones.
        DELETE FROM team_roles WHERE login = who AND channel IN (channel_id, '*');
        INSERT INTO team_roles SELECT who, channel, given WHERE given IS NOT NULL;
        PERFORM team_record(deed, channel, NULL, name, given::text) FROM team_members WHERE login = who;
    END LOOP;
END $$;

-- Returns the new login. It can do nothing but join, and that for a week.
CREATE FUNCTION team_invite(who text, given team_role, channels text[], verifier text) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    new_login text := 'clipferry_' || replace(gen_random_uuid()::text, '-', '');
BEGIN
    IF team_channels('owner') = '{}' THEN
        PERFORM team_refuse('not_allowed');
    ELSIF length(who) NOT BETWEEN 1 AND 60 OR who ~ '[\x01-\x1f\x7f]' THEN
        PERFORM team_refuse('bad_member_name');
    ELSIF EXISTS (SELECT FROM team_members WHERE lower(name) = lower(who)) THEN
        PERFORM team_refuse('member_name_taken', who);
    END IF;
    INSERT INTO team_members (login, name) VALUES (new_login, who);
    PERFORM team_give(new_login, given, channels, 'invited');
    EXECUTE format('CREATE ROLE %I LOGIN PASSWORD %L VALID UNTIL %L', new_login, verifier, now() + '7 days');
    -- A transaction that is left open in psql would keep the whole team waiting.
    EXECUTE format('ALTER ROLE %I SET idle_in_transaction_session_timeout = %L', new_login, '10s');
    EXECUTE format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), new_login);
    -- This lets an owner of the database who is no superuser end the member's connections.
    EXECUTE format('GRANT %I TO %I', new_login, current_user);
    RETURN new_login;
END $$;

CREATE FUNCTION team_join(verifier text) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    UPDATE team_members SET has_joined = true WHERE login = session_user AND NOT has_joined;
    IF NOT FOUND THEN
        PERFORM team_refuse('join_code_spent');
    END IF;
    EXECUTE format('ALTER ROLE %I PASSWORD %L VALID UNTIL %L', session_user, verifier, 'infinity');
    -- Anyone else who has come in with the code would gain the member's rights.
    PERFORM team_disconnect(session_user);
    PERFORM team_record('joined', channel_id, NULL, team_my_name(), role::text)
    FROM team_roles WHERE login = session_user;
END $$;

CREATE FUNCTION team_set_role(who text, given team_role, channels text[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    chosen text := team_login_of(who);
BEGIN
    PERFORM take_turn();
    IF EXISTS (SELECT FROM unnest(channels) AS channel WHERE NOT team_may('owner', channel)) THEN
        PERFORM team_refuse('not_allowed');
    END IF;
    IF '*' = ANY (channels) THEN
        IF given IS DISTINCT FROM 'owner' THEN
            PERFORM team_keep_an_owner(chosen);
        END IF;
    ELSIF EXISTS (
        SELECT FROM team_roles WHERE login = chosen AND channel_id = '*' AND role > coalesce(given, 'viewer')
    ) THEN
        PERFORM team_refuse('role_on_every_channel', who);
    END IF;
    IF given IS NULL OR given < 'manager' THEN
        PERFORM team_take_back(chosen, channels);
    END IF;
    PERFORM team_give(chosen, given, channels, 'role_changed');
END $$;

-- For an owner of all the member's channels, or the member himself. It goes before a removal, since the
-- member may hold a lock that would keep it waiting. Returns his login.
CREATE FUNCTION team_cut_off(who text) RETURNS text LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    chosen text := team_login_of(who);
BEGIN
    IF chosen <> session_user
        AND EXISTS (SELECT FROM team_roles WHERE login = chosen AND NOT team_may('owner', channel_id))
    THEN
        PERFORM team_refuse('not_allowed');
    END IF;
    PERFORM team_keep_an_owner(chosen);
    PERFORM team_disconnect(chosen);
    RETURN chosen;
END $$;

CREATE FUNCTION team_remove(who text) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    chosen text;
BEGIN
    -- In turn, so that two owners cannot remove each other at the same moment.
    PERFORM take_turn();
    chosen := team_cut_off(who);
    PERFORM team_take_back(chosen, '{*}');
    PERFORM team_record('removed', channel_id, NULL, name, role::text)
    FROM team_roles JOIN team_members USING (login) WHERE login = chosen;
    DELETE FROM messages WHERE member = chosen;
    DELETE FROM watches WHERE member = chosen;
    DELETE FROM product_folders WHERE member = chosen;
    DELETE FROM machine_state WHERE member = chosen;
    DELETE FROM team_members WHERE login = chosen;
    EXECUTE format('REVOKE CONNECT ON DATABASE %I FROM %I', current_database(), chosen);
    EXECUTE format('ALTER ROLE %I NOLOGIN PASSWORD NULL', chosen);
    PERFORM team_disconnect(chosen);
    BEGIN
        EXECUTE format('DROP ROLE %I', chosen);
    EXCEPTION WHEN dependent_objects_still_exist OR object_in_use THEN
        -- The login is in use by this very call, or owns something elsewhere. It opens nothing any more.
        NULL;
    END;
END $$;
