CREATE TABLE version (
    number INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    saved_at TEXT,
    hash TEXT NOT NULL,
    entries INTEGER NOT NULL,
    added INTEGER NOT NULL,
    rewritten INTEGER NOT NULL,
    removed INTEGER NOT NULL
) STRICT;

-- Versions share the contents of the files that they have in common.
CREATE TABLE content (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, bytes BLOB NOT NULL) STRICT;

CREATE TABLE file (
    version INTEGER NOT NULL,
    path TEXT NOT NULL,
    content INTEGER NOT NULL,
    executable INTEGER NOT NULL,
    PRIMARY KEY (version, path)
) STRICT, WITHOUT ROWID;

-- One wording of a note, from the version that wrote it to the first one without it.
CREATE TABLE revision (
    id INTEGER PRIMARY KEY,
    entry TEXT NOT NULL,
    file TEXT NOT NULL,
    text TEXT NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER,
    forerunner INTEGER
) STRICT;

CREATE INDEX revision_by_entry ON revision (entry);

-- Its rowid is the revision's id.
CREATE VIRTUAL TABLE revision_words USING fts5(
    words, content = '', tokenize = 'porter unicode61 remove_diacritics 2'
);
