-- Version 1 of a league's database. docs/league.md describes it.

CREATE TABLE entries (
	id      INTEGER PRIMARY KEY,
	name    TEXT NOT NULL,
	game    TEXT NOT NULL, -- empty for every game
	spec    TEXT NOT NULL,
	dir     TEXT NOT NULL, -- absolute, or from the database's folder
	retired INTEGER NOT NULL,
	UNIQUE (name, game)
) STRICT;

CREATE TABLE scenarios (
	hash BLOB NOT NULL PRIMARY KEY, -- SHA-256 of the JSON
	body BLOB NOT NULL              -- the JSON, in zstd
) STRICT;

CREATE TABLE pools (
	id            INTEGER PRIMARY KEY,
	name          TEXT NOT NULL,
	rules         TEXT NOT NULL, -- empty for imported results
	rules_version INTEGER NOT NULL,
	scenario      BLOB REFERENCES scenarios,
	armies        TEXT NOT NULL,
	clock         TEXT NOT NULL,
	used          INTEGER NOT NULL, -- highest for the pool that was used last
	UNIQUE (scenario, rules, rules_version, clock)
) STRICT;

CREATE TABLE entrants (
	id       INTEGER PRIMARY KEY,
	pool     INTEGER NOT NULL REFERENCES pools,
	label    TEXT NOT NULL, -- the name, with @2 and so on for later versions
	name     TEXT NOT NULL,
	identity TEXT NOT NULL,
	spec     TEXT NOT NULL,
	replaced INTEGER NOT NULL,
	UNIQUE (pool, label),
	UNIQUE (pool, name, identity)
) STRICT;

-- Games that are scheduled. Each leaves in the transaction that stores its result.
CREATE TABLE bookings (
	id     INTEGER PRIMARY KEY,
	pool   INTEGER NOT NULL REFERENCES pools,
	number INTEGER NOT NULL,
	seat0  INTEGER NOT NULL REFERENCES entrants,
	seat1  INTEGER NOT NULL REFERENCES entrants,
	seed   TEXT NOT NULL,
	plan   TEXT NOT NULL -- a hash of the schedule and entrants that it was booked for
) STRICT;

CREATE TABLE games (
	id        INTEGER PRIMARY KEY,
	pool      INTEGER NOT NULL REFERENCES pools,
	number    INTEGER NOT NULL, -- 2k and 2k+1 are a pair
	seat0     INTEGER NOT NULL REFERENCES entrants,
	seat1     INTEGER NOT NULL REFERENCES entrants,
	score     REAL NOT NULL CHECK (score IN (0, 0.5, 1)), -- of seat 0
	reason    TEXT NOT NULL DEFAULT '',
	forfeit   TEXT NOT NULL DEFAULT '', -- the kind of the loser's fault
	army0     TEXT NOT NULL DEFAULT '',
	army1     TEXT NOT NULL DEFAULT '',
	decisions INTEGER,
	seconds0  REAL,
	seconds1  REAL,
	played    INTEGER, -- Unix time
	UNIQUE (pool, number)
) STRICT;

CREATE INDEX forfeits ON games (pool, forfeit) WHERE forfeit <> '';

CREATE TABLE records (
	game     INTEGER PRIMARY KEY REFERENCES games,
	scenario BLOB NOT NULL REFERENCES scenarios,
	body     BLOB NOT NULL -- the record's JSON without its scenario, in zstd
) STRICT;

-- The results imported so far, so that none is imported twice.
CREATE TABLE imports (
	pool INTEGER NOT NULL REFERENCES pools,
	hash BLOB NOT NULL,
	PRIMARY KEY (pool, hash)
) STRICT, WITHOUT ROWID;

-- meetings and sides are sums over games, kept in the same transactions, so that
-- the time a table takes does not grow with the games.
CREATE TABLE meetings (
	pool INTEGER NOT NULL REFERENCES pools,
	a    INTEGER NOT NULL REFERENCES entrants,
	b    INTEGER NOT NULL REFERENCES entrants CHECK (a < b),
	-- Pairs, and games in no pair, by the half-points that a took.
	pairs0 INTEGER NOT NULL, pairs1 INTEGER NOT NULL, pairs2 INTEGER NOT NULL,
	pairs3 INTEGER NOT NULL, pairs4 INTEGER NOT NULL,
	singles0 INTEGER NOT NULL, singles1 INTEGER NOT NULL, singles2 INTEGER NOT NULL,
	PRIMARY KEY (pool, a, b)
) STRICT, WITHOUT ROWID;

CREATE TABLE sides (
	entrant INTEGER NOT NULL REFERENCES entrants,
	seat    INTEGER NOT NULL,
	army    TEXT NOT NULL,
	wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
	PRIMARY KEY (entrant, seat, army)
) STRICT, WITHOUT ROWID;
