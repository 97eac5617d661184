-- A dump of a database of version 1, which every later release must open.
PRAGMA application_id = 1299344481;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE bans (
	prefix TEXT PRIMARY KEY,
	ban TEXT NOT NULL, -- JSON
	unsent INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "bans" VALUES('203.0.113.0/24','{"prefix":"203.0.113.0/24","reason":"bots","by":"console","changed":"2026-12-25T14:44:00.241919065Z"}',1);
CREATE TABLE boards (
	id INTEGER PRIMARY KEY,
	game TEXT NOT NULL,
	mode TEXT NOT NULL,
	UNIQUE (game, mode)
) STRICT;
INSERT INTO "boards" VALUES(1,'cells','ffa');
INSERT INTO "boards" VALUES(2,'shooter','duel');
CREATE TABLE journal (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	result TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO "journal" VALUES(1,'{"run":"RKDXAT2UQUOWM7ZQPKUN2I7VWA","sequence":1,"at":"2026-12-25T12:00:00Z","game":"cells","mode":"ffa","players":[{"guest":"ann","name":"Ann","score":1234.5}]}');
INSERT INTO "journal" VALUES(2,'{"run":"RKDXAT2UQUOWM7ZQPKUN2I7VWA","sequence":2,"at":"2026-12-25T12:00:00Z","game":"shooter","mode":"duel","match":true,"players":[{"guest":"bo","name":"Bo","score":5},{"guest":"ann","name":"Ann","score":3},{"name":"Pip","score":0,"bot":true}]}');
CREATE TABLE matches (
	id INTEGER PRIMARY KEY,
	board INTEGER NOT NULL,
	at INTEGER NOT NULL,
	players TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO "matches" VALUES(1,2,1798200000000,'[{"guest":"bo","name":"Bo","score":5},{"guest":"ann","name":"Ann","score":3},{"name":"Pip","score":0,"bot":true}]');
CREATE TABLE notes (
	name TEXT PRIMARY KEY,
	value BLOB NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE runs (
	run TEXT PRIMARY KEY,
	sequence INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "runs" VALUES('RKDXAT2UQUOWM7ZQPKUN2I7VWA',2);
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
INSERT INTO "scores" VALUES(1,0,'ann','Ann',1798200000000,1234.5,1798200000000,1,0);
INSERT INTO "scores" VALUES(2,0,'ann','Ann',1798200000000,3.0,1798200000000,1,0);
INSERT INTO "scores" VALUES(2,0,'bo','Bo',1798200000000,5.0,1798200000000,1,1);
INSERT INTO "scores" VALUES(1,1797811200000,'ann','Ann',1798200000000,1234.5,1798200000000,1,0);
INSERT INTO "scores" VALUES(2,1797811200000,'ann','Ann',1798200000000,3.0,1798200000000,1,0);
INSERT INTO "scores" VALUES(2,1797811200000,'bo','Bo',1798200000000,5.0,1798200000000,1,1);
CREATE INDEX ranking ON scores (week, board, won DESC, best DESC, best_at);
CREATE INDEX recent ON matches (board, at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('journal',2);
COMMIT;
