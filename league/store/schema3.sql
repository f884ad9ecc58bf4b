-- What version 3 of a league's database adds to version 2.

-- A season is a pool of its own. SQLite changes a table's key only by making it anew.
PRAGMA defer_foreign_keys = ON;
CREATE TABLE former_pools AS SELECT * FROM pools;
DROP TABLE pools;
CREATE TABLE pools (
	id            INTEGER PRIMARY KEY,
	name          TEXT NOT NULL,
	rules         TEXT NOT NULL, -- empty for imported results
	rules_version INTEGER NOT NULL,
	scenario      BLOB REFERENCES scenarios,
	armies        TEXT NOT NULL,
	clock         TEXT NOT NULL,
	used          INTEGER NOT NULL, -- highest for the pool that was used last
	season        TEXT NOT NULL DEFAULT '' COLLATE NOCASE,
	UNIQUE (scenario, rules, rules_version, clock, season)
) STRICT;
INSERT INTO pools SELECT id, name, rules, rules_version, scenario, armies, clock, used, '' FROM former_pools;
DROP TABLE former_pools;

-- The names whose games count in no rating. The games and their sums stay as they are.
CREATE TABLE struck (name TEXT NOT NULL PRIMARY KEY) STRICT;
CREATE VIEW struck_entrants AS SELECT id FROM entrants WHERE name IN struck;

CREATE INDEX games_in_seat0 ON games (seat0);
CREATE INDEX games_in_seat1 ON games (seat1);

CREATE TABLE knockouts (
	id        INTEGER PRIMARY KEY,
	pool      INTEGER NOT NULL REFERENCES pools,
	first     INTEGER NOT NULL, -- the lowest number that one of its games can have
	tie_games INTEGER NOT NULL,
	seeds     TEXT NOT NULL,    -- a JSON array of names, the strongest first
	withdrawn TEXT NOT NULL     -- a JSON array of those that could not play on
) STRICT;

ALTER TABLE games ADD COLUMN knockout INTEGER NOT NULL DEFAULT 0;
CREATE INDEX knockout_games ON games (knockout) WHERE knockout <> 0;

-- Submitted bots, each version once.
CREATE TABLE bots (
	hash TEXT NOT NULL PRIMARY KEY,
	zip  BLOB NOT NULL
) STRICT;

-- The last good version of each entry that names a bot's folder or zip.
CREATE TABLE copies (
	name TEXT NOT NULL,
	spec TEXT NOT NULL,
	hash TEXT NOT NULL REFERENCES bots,
	PRIMARY KEY (name, spec)
) STRICT;

CREATE TABLE authors (
	name  TEXT NOT NULL PRIMARY KEY,
	token BLOB UNIQUE -- its SHA-256, or null once it is revoked
) STRICT;

CREATE TABLE submissions (
	id       INTEGER PRIMARY KEY,
	author   TEXT NOT NULL REFERENCES authors,
	rules    TEXT NOT NULL,
	hash     TEXT NOT NULL,    -- bots lacks one that has only ever failed its check
	received INTEGER NOT NULL, -- Unix time
	request  TEXT NOT NULL,    -- the sender's name for it, or empty
	status   TEXT NOT NULL CHECK (status IN ('waiting', 'passed', 'failed', 'stopped')),
	report   TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX submissions_by_author ON submissions (author);
CREATE INDEX waiting_submissions ON submissions (rules) WHERE status = 'waiting';

-- What each author's bot wrote to its standard error in its latest games.
CREATE TABLE logs (
	author TEXT NOT NULL REFERENCES authors,
	game   INTEGER NOT NULL,
	text   TEXT NOT NULL,
	PRIMARY KEY (author, game)
) STRICT;
