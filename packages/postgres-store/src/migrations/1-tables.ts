import { FUNCTION } from './function.ts'

/** Times are milliseconds since 1970, by the database's clock. Epochs and other tokens are random numbers. */
export const tables = `
create sequence log_keys;

create table logs (
  key bigint primary key,
  head bigint not null,           -- The seq of the last line.
  size bigint not null,
  modified float8 not null,
  structural_seq bigint not null, -- The head after the last commit that had a structural line.
  epoch bigint,                   -- New each time that the log is opened for writing.
  lease bigint,                   -- The writer's. It is null after a close, and 0 after a handover.
  format integer not null,
  is_indexed boolean not null default false, -- Each structural line clears it.
  id text collate "C" not null unique
) with (fillfactor = 40);         -- With room on its page, a row's next version needs no new index entries.
create index on logs (lease, epoch) where lease is not null;

-- The whole lines that one commit added to one log: those after the seq "base", through the seq "last".
create table chunks (
  log bigint not null,
  last bigint not null,
  base bigint not null,
  epoch bigint not null,
  data bytea not null,
  primary key (log, last)
);
-- Compressing an attachment would hold up its commit, and gain little.
alter table chunks alter data set storage external;

-- The logs that are still being created. Their chunks are stored already.
create table drafts (
  epoch bigint primary key,
  key bigint not null default nextval('log_keys'),
  lease bigint not null,
  head bigint not null default 0,
  size bigint not null default 0,
  id text collate "C" not null
);

create table removed (id text collate "C" primary key);

-- How recent calls ended, so that one which arrives twice runs once.
create table outcomes (
  token bigint,
  at float8 not null,
  id text collate "C",
  outcome json not null,
  primary key (token, id)
);
create index on outcomes (at);

create function now_ms() returns float8 language sql return date_part('epoch', clock_timestamp()) * 1000;

-- Makes this transaction wait for the disk and the standby, and report it if that wait is cut short.
create function commit_durably() returns void ${FUNCTION} as $$
begin
  if current_setting('synchronous_commit') not in ('on', 'remote_apply') then
    perform set_config('synchronous_commit', 'on', true);
  end if;
  if current_setting('client_min_messages') = 'error' then
    perform set_config('client_min_messages', 'warning', true);
  end if;
end $$;

create table barriers (token boolean);

-- After a crash or a cancelled wait, the primary can show rows that its synchronous standby lacks. A transaction that calls
-- this writes something, so its commit waits until the standby has all that it read.
create function await_standby() returns boolean ${FUNCTION} as $$
declare
  written tid;
begin
  if current_setting('synchronous_standby_names') <> '' then
    perform commit_durably();
    insert into barriers default values returning ctid into written;
    delete from barriers where ctid = written;
  end if;
  return true;
end $$;
`
