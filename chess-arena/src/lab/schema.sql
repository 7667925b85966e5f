CREATE TABLE players (
    name TEXT PRIMARY KEY,
    rating REAL NOT NULL,
    games INTEGER NOT NULL,
    -- For a yardstick, whose rating never moves: its engine, version and settings.
    ruler TEXT
) WITHOUT ROWID;

CREATE TABLE weeks (
    number INTEGER PRIMARY KEY,
    yardstick TEXT NOT NULL,
    roster TEXT NOT NULL,
    seeds TEXT NOT NULL DEFAULT '[]'
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    -- An imported game has no week, slot or round.
    week INTEGER,
    slot INTEGER,
    round TEXT,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    started_at TEXT,
    -- The rest is set as the game ends. `place` orders all games that have ended.
    place INTEGER UNIQUE,
    outcome TEXT,
    ending TEXT,
    tags TEXT NOT NULL DEFAULT '[]',
    start_fen TEXT,
    moves TEXT NOT NULL DEFAULT '',
    digest BLOB UNIQUE,
    -- Both ratings before and after, if the game is rated.
    ratings TEXT,
    analyst TEXT
);
CREATE UNIQUE INDEX fixtures ON games (week, slot) WHERE week IS NOT NULL;

CREATE TABLE turns (
    game INTEGER NOT NULL REFERENCES games,
    ply INTEGER NOT NULL,
    -- These come before the long record, so that sums need not read it.
    calls INTEGER NOT NULL,
    usd REAL,
    illegal INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    loss INTEGER,
    record TEXT NOT NULL,
    PRIMARY KEY (game, ply)
);

-- The stations that the player to move has passed.
CREATE TABLE thinking (game INTEGER PRIMARY KEY REFERENCES games, steps TEXT NOT NULL);

-- A row is pending from the end of a game, then has its record, and then is in the player's folder.
CREATE TABLE lessons (
    game INTEGER NOT NULL REFERENCES games,
    player TEXT NOT NULL,
    record TEXT,
    usd REAL DEFAULT 0,
    is_written INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, player)
);

PRAGMA user_version = 1;
