-- A board for each set of rules. Those that exist become the standard boards, whose rules are ''.
CREATE TABLE boards_with_rules (
	id INTEGER PRIMARY KEY,
	game TEXT NOT NULL,
	mode TEXT NOT NULL,
	rules TEXT NOT NULL DEFAULT '',
	room TEXT NOT NULL DEFAULT '',
	changes TEXT NOT NULL DEFAULT '',
	UNIQUE (game, mode, rules)
) STRICT;
INSERT INTO boards_with_rules (id, game, mode) SELECT id, game, mode FROM boards;
DROP TABLE boards;
ALTER TABLE boards_with_rules RENAME TO boards;

ALTER TABLE matches ADD COLUMN cut_short INTEGER NOT NULL DEFAULT 0;

-- When each guest's recent wins were played. A win that overlaps one of them does not count.
CREATE TABLE wins (
	guest TEXT NOT NULL,
	ended INTEGER NOT NULL,
	started INTEGER NOT NULL,
	PRIMARY KEY (guest, ended, started)
) STRICT, WITHOUT ROWID;

-- The latest removal of a guest's lines or name, which also applies to older results that arrive later.
CREATE TABLE forgotten (
	guest TEXT NOT NULL,
	name_only INTEGER NOT NULL,
	at_ns INTEGER NOT NULL,
	PRIMARY KEY (guest, name_only)
) STRICT, WITHOUT ROWID;

-- What a game keeps for a player between visits.
CREATE TABLE players (
	game TEXT NOT NULL,
	player TEXT NOT NULL,
	data BLOB NOT NULL,
	PRIMARY KEY (game, player)
) STRICT;
