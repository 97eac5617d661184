-- Times are milliseconds since 1970.

CREATE TABLE boards (
	id INTEGER PRIMARY KEY,
	game TEXT NOT NULL,
	mode TEXT NOT NULL,
	UNIQUE (game, mode)
) STRICT;

-- A guest's totals. The week is the time at which it starts, or 0 for all time.
CREATE TABLE scores (
	board INTEGER NOT NULL,
	week INTEGER NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	named_at INTEGER NOT NULL,
	best REAL NOT NULL,
	best_at INTEGER NOT NULL,
	played INTEGER NOT NULL,
	won INTEGER NOT NULL,
	PRIMARY KEY (week, board, guest)
) STRICT, WITHOUT ROWID;
CREATE INDEX ranking ON scores (week, board, won DESC, best DESC, best_at);

CREATE TABLE matches (
	id INTEGER PRIMARY KEY,
	board INTEGER NOT NULL,
	at INTEGER NOT NULL,
	players TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX recent ON matches (board, at);

-- The last result that was counted from each run of a server.
CREATE TABLE runs (
	run TEXT PRIMARY KEY,
	sequence INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- This server's own results, until a fleet has them.
CREATE TABLE journal (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	result TEXT NOT NULL -- JSON
) STRICT;

-- The last word on each range of addresses, pardons included.
CREATE TABLE bans (
	prefix TEXT PRIMARY KEY,
	ban TEXT NOT NULL, -- JSON
	unsent INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
	name TEXT PRIMARY KEY,
	value BLOB NOT NULL
) STRICT, WITHOUT ROWID;
