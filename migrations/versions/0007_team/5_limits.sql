-- The settings for quota and pacing that hold for every machine. Until there are any, each goes by its own.
CREATE TABLE team_limits (key text PRIMARY KEY, value json NOT NULL);
CALL team_allow('team_limits', 'SELECT', 'anywhere(viewer)');
CALL team_allow('team_limits', 'INSERT, UPDATE', $$may(manager, '*')$$);
