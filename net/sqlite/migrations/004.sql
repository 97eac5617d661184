-- The latest lives that this folder's servers saved, so that each counts once. See store.Life.
CREATE TABLE lives (
	position INTEGER PRIMARY KEY,
	id TEXT NOT NULL UNIQUE,
	life TEXT NOT NULL -- JSON
) STRICT;

-- A match that was cut short is replaced by a later record with the same match_id.
ALTER TABLE matches ADD COLUMN match_id TEXT;
CREATE UNIQUE INDEX same_match ON matches (match_id);

-- The journal up to this id waits for a fleet, so a server outside the fleet must not trim it.
CREATE TABLE journal_hold (through INTEGER NOT NULL) STRICT;
INSERT INTO journal_hold SELECT coalesce(max(id), 0) FROM journal WHERE EXISTS (SELECT 1 FROM notes WHERE name LIKE 'fleet %');
