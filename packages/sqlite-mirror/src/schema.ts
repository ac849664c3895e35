/** Raise it when the tables or the words in the index change. A file of another version is emptied. */
export const SCHEMA_VERSION = 1
/** "Ink1". A database without it is someone else's. */
export const APPLICATION_ID = 0x496e6b31

export const SCHEMA = `
  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL DEFAULT '',
    agent TEXT,
    project TEXT,
    archived INTEGER NOT NULL DEFAULT 0,
    metadata TEXT NOT NULL DEFAULT '{}',
    updated INTEGER NOT NULL DEFAULT 0,
    cursor TEXT NOT NULL
  );
  CREATE INDEX chats_by_update ON chats (updated, id);

  CREATE TABLE turns (chat TEXT NOT NULL, id INTEGER NOT NULL, outcome TEXT, PRIMARY KEY (chat, id)) WITHOUT ROWID;

  CREATE TABLE items (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat TEXT NOT NULL,
    id INTEGER NOT NULL,
    turn INTEGER,
    parent INTEGER,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    time INTEGER,
    name TEXT,
    input TEXT,
    text TEXT NOT NULL,
    UNIQUE (chat, id)
  );
  CREATE VIEW messages AS SELECT chat, id, turn, parent, kind, status, time, text FROM items WHERE kind != 'tool';
  CREATE VIEW tool_calls AS
    SELECT chat, id, turn, parent, name, input, text AS output, status, time FROM items WHERE kind = 'tool';

  CREATE TABLE usage (
    chat TEXT NOT NULL,
    id INTEGER NOT NULL,
    turn INTEGER,
    model TEXT,
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cache_read_tokens INTEGER,
    cache_write_tokens INTEGER,
    cost_usd REAL,
    PRIMARY KEY (chat, id)
  ) WITHOUT ROWID;

  CREATE VIRTUAL TABLE words USING fts5(said, aside, parts, content = '', tokenize = 'ascii');
  INSERT INTO words (words, rank) VALUES ('secure-delete', 1), ('automerge', 16), ('crisismerge', 64);
`
