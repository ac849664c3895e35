import { FUNCTION } from './function.ts'

export const reading = `
-- Answers many requests at once, each for a page of the chunks that hold the lines after one seq and through another.
-- A request for a missing log gets no row, and any other at least one. A chunk too large to share an answer has no data.
create function read_pages(requests json, page_bytes integer, shared_bytes integer) returns table (
  request bigint, key bigint, head bigint, format integer, has_writer boolean, after_epoch bigint, through_epoch bigint,
  base bigint, last bigint, epoch bigint, data bytea
) ${FUNCTION} as $$
begin
  perform await_standby();
  return query
  select wanted.n, log.key, log.head, log.format,
    exists (select from leases where token = log.lease and expires > now_ms()),
    (select c.epoch from chunks c where c.log = log.key and c.last >= wanted.after order by c.last limit 1),
    top.epoch, page.base, page.last, page.epoch, case when length(page.data) <= shared_bytes then page.data end
  from json_to_recordset(requests) as wanted (n bigint, id text, after bigint, through bigint, chunks integer, backward boolean)
  cross join lateral (select * from logs where logs.id = wanted.id collate "C" limit 1) log
  left join lateral (
    select c.last, c.epoch from chunks c
    where c.log = log.key and c.last >= least(wanted.through, log.head) order by c.last limit 1
  ) top on true
  left join lateral (
    select * from (
      select some_chunks.*, sum(length(some_chunks.data)) over (rows unbounded preceding) - length(some_chunks.data) as bytes_before
      from (
        (select * from chunks c where not wanted.backward and c.log = log.key and c.last > wanted.after and c.last <= top.last
          order by c.last limit wanted.chunks)
        union all
        (select * from chunks c where wanted.backward and c.log = log.key and c.last > wanted.after and c.last <= top.last
          order by c.last desc limit wanted.chunks)
      ) some_chunks
    ) counted where bytes_before < page_bytes
  ) page on true;
end $$;
`
