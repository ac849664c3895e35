import { FUNCTION } from './function.ts'

/**
 * A place in the changes is a snapshot, and what has changed since is what that snapshot could not see. A counter would
 * miss a commit that finishes after a later one.
 */
export const changes = `
-- One row for each recent commit. An index on the logs themselves would cost an entry for each log in each commit.
create table commits (
  n bigint generated always as identity,
  xid xid8 not null default pg_current_xact_id(),
  at float8 not null default now_ms(),
  origin bigint not null default 0, -- The store that added the lines.
  keys bigint[],
  structural_keys bigint[],
  whole_id text collate "C" -- A log that was created or removed.
);
alter table commits alter keys set storage external, alter structural_keys set storage external;
create index on commits (xid);

-- The last commit to each log, of those that are no longer recent.
create table last_commits (
  n bigint not null,
  xid xid8 not null,
  id text collate "C" primary key
);
create index on last_commits (xid);

-- A crash or a failover can reuse transaction ids, so a snapshot counts only in its era. Both empty an unlogged table.
create unlogged table era (
  is_only_row boolean primary key default true,
  token uuid not null default gen_random_uuid()
);

create function current_era() returns text ${FUNCTION} as $$
declare
  era_token uuid;
begin
  loop
    select token into era_token from era where is_only_row;
    -- The start time tells a restored copy of the server's files from the original.
    if found then return era_token || '-' || date_part('epoch', pg_postmaster_start_time()); end if;
    insert into era default values on conflict do nothing;
  end loop;
end $$;

-- Returns the next place, and pairs of an id and a level: 0 if it has only lines that are not structural, 1 if it has others,
-- 2 if it was created or removed, and 3 if that is no longer known. The pairs are null if the place is of another era.
create function changes_since(place text, or_since_ms float8, except_origin bigint) returns json ${FUNCTION} as $$
declare
  this_era text := current_era();
  seen pg_snapshot;
  unseen_from xid8;
  unseen xid8[];
begin
  if split_part(place, '/', 1) is distinct from this_era then
    return json_build_object('next', this_era || '/' || pg_current_snapshot(), 'clock', now_ms());
  end if;
  seen := split_part(place, '/', 2);
  unseen_from := pg_snapshot_xmax(seen);
  unseen := array(select pg_snapshot_xip(seen));
  return (
    with recent as (
      select * from (
        select * from commits where xid >= unseen_from
        union all select * from commits where xid = any (unseen)
        union all select * from commits where or_since_ms is not null and at >= or_since_ms
      ) unseen_commits where origin is distinct from except_origin
    ), written as (
      select key, max(level) as level from (
        select unnest(keys) as key, 0 as level from recent union all select unnest(structural_keys), 1 from recent
      ) each_write group by key
    ), changed as materialized (
      select (select id from logs where logs.key = written.key) as id, level from written
      union all select whole_id, 2 from recent
      union all select id, 3 from last_commits where xid >= unseen_from and xid < pg_snapshot_xmax(pg_current_snapshot())
      union all select id, 3 from last_commits where xid = any (unseen)
    )
    select json_build_object('next', this_era || '/' || pg_current_snapshot(), 'changes', array(
      select json_build_array(id, max(level)) from changed where id is not null group by id)));
end $$;

create function fold_commits(before_ms float8) returns void ${FUNCTION} as $$
begin
  if not pg_try_advisory_xact_lock(hashtextextended('inkfirst commits ' || current_schema(), 0)) then return; end if;
  with old as (
    delete from commits where at < before_ms returning *
  ), written as (
    select key, max(n) as n from (select unnest(keys) as key, n from old) each_write group by key
  ), latest as (
    select id, max(n) as n from (
      select (select id from logs where logs.key = written.key) as id, n from written union all select whole_id, n from old
    ) each_change where id is not null group by id
  )
  insert into last_commits select n, xid, id from latest join old using (n)
    on conflict (id) do update set n = excluded.n, xid = excluded.xid where excluded.n > last_commits.n;
end $$;
`
