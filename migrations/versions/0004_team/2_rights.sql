-- Who is asking, and what they may know. It is always session_user, which no member can change.
-- A SECURITY DEFINER function runs as the database's owner, whom row-level security does not bind.

-- The code is that of a problem in clipferry.domain.problems.team.
CREATE FUNCTION team_refuse(code text, name text DEFAULT '') RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF code = 'not_allowed' THEN
        RAISE insufficient_privilege USING MESSAGE = 'your role in the team does not allow this';
    END IF;
    RAISE USING ERRCODE = 'CF001', MESSAGE = code, DETAIL = name;
END $$;

-- The channels where the caller has this role or a higher one. An invitation gives none until it is used.
CREATE FUNCTION team_channels(lowest team_role) RETURNS text[] LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
BEGIN
    IF pg_has_role(session_user, current_user, 'USAGE') THEN
        RETURN '{*}';
    END IF;
    RETURN ARRAY(
        SELECT channel_id FROM team_roles JOIN team_members USING (login)
        WHERE login = session_user AND has_joined AND role >= lowest
    );
END $$;

CREATE FUNCTION team_may(lowest team_role, channel text) RETURNS boolean LANGUAGE sql STABLE
RETURN ARRAY[channel, '*'] && team_channels(lowest);

-- As team_may, about someone else. For triggers and functions only.
CREATE FUNCTION team_member_may(who text, lowest team_role, channel text) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM team_roles WHERE login = who AND channel_id IN (channel, '*') AND role >= lowest);

CREATE FUNCTION team_my_roles() RETURNS json LANGUAGE sql STABLE SECURITY DEFINER
RETURN CASE WHEN team_may('owner', '*') THEN '{"*": "owner"}' ELSE (
    SELECT coalesce(json_object_agg(channel_id, role), '{}') FROM team_roles JOIN team_members USING (login)
    WHERE login = session_user AND has_joined
) END;

CREATE FUNCTION team_my_name() RETURNS text LANGUAGE sql STABLE
RETURN (SELECT name FROM team_members WHERE login = session_user);

-- Someone who writes nothing cannot keep the writers waiting.
CREATE OR REPLACE FUNCTION take_turn() RETURNS void LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp AS $$
BEGIN
    IF team_channels('editor') <> '{}' THEN
        LOCK TABLE write_turn IN EXCLUSIVE MODE;
    END IF;
END $$;

-- A batch's name tells of all its clips, so it is shown only to someone who may see them all.
CREATE FUNCTION team_sees_batch(batch text) RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER
RETURN (
    SELECT coalesce(array_agg(DISTINCT channel_id) <@ team_channels('editor'), false)
    FROM tasks WHERE batch_id = batch
);

CREATE FUNCTION team_made_edit(edit text) RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER
RETURN EXISTS (SELECT FROM edits WHERE id = edit AND member = session_user);

-- The newest first. Older ones stay, for the sessions that were sealed with them.
CREATE FUNCTION team_channel_keys(channel text) RETURNS bytea[] LANGUAGE sql STABLE SECURITY DEFINER
RETURN ARRAY(
    SELECT sha256(secret || sha256(convert_to(channel, 'UTF8'))) FROM team_secrets
    WHERE team_may('manager', channel) ORDER BY generation DESC
);

-- Numbers are the whole team's, so whoever queues must learn which are taken, but not by what:
-- a fingerprint is told only to someone who has the file, or may see its clip.
CREATE FUNCTION team_clip_numbers(wanted text[], held text[]) RETURNS SETOF clip_numbers
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
    SELECT n.product_key, CASE WHEN
        n.fingerprint IN (SELECT unnest(held)) OR '*' = ANY (mine)
        OR EXISTS (SELECT FROM tasks WHERE fingerprint = n.fingerprint AND channel_id = ANY (mine))
        OR EXISTS (SELECT FROM upload_history WHERE fingerprint = n.fingerprint AND channel_id = ANY (mine))
    THEN n.fingerprint ELSE '#' || n.number END, n.number
    FROM clip_numbers AS n, team_channels('editor') AS mine
    WHERE n.product_key = ANY (wanted) AND mine <> '{}';
END;

CREATE FUNCTION team_link_numbers(wanted text[]) RETURNS TABLE (product_key text, number integer)
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
    SELECT CASE WHEN known.key IS NULL THEN '#' || l.number ELSE l.product_key END, l.number
    FROM link_numbers AS l LEFT JOIN (
        SELECT unnest(wanted)
        UNION SELECT product_key FROM link_numbers WHERE (SELECT team_may('editor', '*'))
        UNION SELECT product_key FROM tasks WHERE ARRAY[channel_id::text] && (SELECT team_channels('editor'))
    ) AS known (key) ON known.key = l.product_key
    WHERE (SELECT team_channels('editor')) <> '{}';
END;
