-- What version 2 of a league's database adds to version 1.

-- How often each game has been played, move for move and roll for roll.
CREATE TABLE fingerprints (
	seat0       INTEGER NOT NULL,
	seat1       INTEGER NOT NULL,
	fingerprint INTEGER NOT NULL,
	games       INTEGER NOT NULL,
	PRIMARY KEY (seat0, seat1, fingerprint)
) STRICT, WITHOUT ROWID;

-- The games that repeat an earlier one, and the ways to pick two equal games that rolled no dice.
ALTER TABLE meetings ADD COLUMN repeats INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meetings ADD COLUMN twins INTEGER NOT NULL DEFAULT 0;

-- Of an imported game: a hash of its date, time, round and moves, or 0 if its file gave none;
-- and whether its file left the seats unknown. In sides, such a game has the seat -1.
ALTER TABLE games ADD COLUMN occasion INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN seats_unknown INTEGER NOT NULL DEFAULT 0;

-- The imported games without an occasion, in the order of their files, by which a file is known again.
DROP TABLE imports;
CREATE TABLE imports (
	id    INTEGER PRIMARY KEY,
	pool  INTEGER NOT NULL REFERENCES pools,
	file  TEXT,         -- its name, or null for all that a pool held at version 1
	games TEXT NOT NULL -- a JSON array of ids
) STRICT;

INSERT INTO imports (pool, games)
SELECT pool, json_group_array(id ORDER BY id) FROM games
WHERE pool IN (SELECT id FROM pools WHERE rules = '') GROUP BY pool;
