-- The latest record of each ban and mute, pardons included. Each write takes the next
-- revision, so that the servers on one folder can poll for each other's changes.
CREATE TABLE revised_bans (
	revision INTEGER PRIMARY KEY AUTOINCREMENT,
	key TEXT NOT NULL UNIQUE,
	ban TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO revised_bans (key, ban) SELECT prefix, ban FROM bans;
DROP TABLE bans;
ALTER TABLE revised_bans RENAME TO bans;
