import { FUNCTION } from './function.ts'

export const index = `
create index on logs (key) where not is_indexed;

-- The structural_seq at which each log was described, or 0 if it could not be read. A log's own is_indexed can lag behind
-- this, because it is set only when no commit has the row.
create table described (
  log bigint primary key references logs on delete cascade,
  seq bigint not null
);

-- One row for each key of each log. A key is stored as its hash.
create table index_keys (
  log bigint references described on delete cascade,
  hash bigint,
  time float8 not null,
  id text collate "C" not null,
  primary key (log, hash)
);
create index on index_keys (hash, time, id);

create function unindexed_logs(after_key bigint, most integer) returns json ${FUNCTION} as $$
begin
  return to_json(array(
    select json_build_object('key', key, 'id', id, 'modified', modified, 'size', size, 'structuralSeq', structural_seq,
      'isDescribed', structural_seq = (select seq from described where log = key))
    from logs where not is_indexed and key > after_key order by key limit most));
end $$;

-- Saves each entry unless a later one is there, and then marks those of the given logs that need no new one.
create function save_index(entries json, log_keys bigint[]) returns void ${FUNCTION} as $$
declare
  entry record;
begin
  -- What a crash loses is described again.
  set local synchronous_commit = off;
  -- All hosts take their locks in one order, so they can't deadlock.
  for entry in
    select * from json_to_recordset(entries) as given (key bigint, id text, seq bigint, time float8, hashes bigint[]) order by key
  loop
    perform from logs where key = entry.key and (id = entry.id and structural_seq >= entry.seq) is true for key share;
    continue when not found;
    insert into described values (entry.key, entry.seq)
      on conflict (log) do update set seq = excluded.seq where excluded.seq > described.seq;
    continue when not found;
    delete from index_keys where log = entry.key and (time <> entry.time or hash <> all (entry.hashes));
    insert into index_keys select entry.key, unnest(entry.hashes), entry.time, entry.id on conflict do nothing;
  end loop;
  update logs set is_indexed = true where key = any (array(
    select key from logs where key = any (log_keys) and structural_seq = (select seq from described where log = key)
    for no key update skip locked));
end $$;

-- Walks the first key's rows in the list's order, so its cost does not grow with the number of logs.
create function find_logs(hashes bigint[], before_time float8, before_id text, most integer) returns json ${FUNCTION} as $$
begin
  perform await_standby();
  return to_json(array(
    select json_build_object('id', id, 'time', time, 'stored',
      (select json_build_object('id', logs.id, 'modified', modified, 'size', size) from logs where key = candidate.log))
    from index_keys candidate
    where hash = hashes[1] and (time, id) < (before_time, before_id collate "C")
      and hashes <@ array(select hash from index_keys where log = candidate.log)
    order by time desc, id desc limit most));
end $$;
`
