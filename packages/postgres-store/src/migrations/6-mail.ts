import { FUNCTION } from './function.ts'

export const mail = `
-- Requests between members. The table is unlogged, so it needs no disk write and puts no text in the write-ahead log.
create unlogged table mail (
  id bigint primary key,
  awaited_until float8 not null, -- The asker moves it on while it waits, and reports no failure before it.
  is_taken boolean not null default false,
  is_answered boolean not null default false,
  peer text collate "C" not null,
  request bytea,
  reply bytea
);
alter table mail alter request set storage external, alter reply set storage external;
create index on mail (peer);

create function is_member(member_id text) returns boolean ${FUNCTION} as $$
begin
  return exists (select from leases where member = member_id and expires > now_ms());
end $$;

-- Returns false if there is no such peer.
create function post_request(my_id bigint, peer_id text, until_ms float8, body bytea) returns boolean ${FUNCTION} as $$
begin
  if not is_member(peer_id) then return false; end if;
  insert into mail (id, awaited_until, peer, request) values (my_id, until_ms, peer_id, body) on conflict do nothing;
  perform pg_notify(current_schema(), 'request ' || peer_id);
  return true;
end $$;

-- Says how a request stands, and how long it is still awaited. With no time, or no peer any more, it is withdrawn.
create function check_request(my_id bigint, until_ms float8, out state text, out body bytea) ${FUNCTION} as $$
declare
  letter mail;
  has_peer boolean;
begin
  select * into letter from mail where id = my_id for update;
  if not found then state := 'missing'; return; end if;
  if letter.is_answered then state := 'answered'; body := letter.reply; return; end if;
  has_peer := is_member(letter.peer);
  if has_peer and until_ms is not null then
    update mail set awaited_until = greatest(awaited_until, until_ms) where id = my_id;
    state := 'waiting';
    return;
  end if;
  update mail set awaited_until = case when is_taken then now_ms() else 0 end where id = my_id;
  perform pg_notify(current_schema(), 'request ' || letter.peer);
  state := case when not letter.is_taken then 'withdrawn' when has_peer then 'waiting' else 'orphaned' end;
end $$;

-- Returns a member's open requests, with the bodies of those that it does not know yet.
create function take_requests(member_id text, known bigint[]) returns table (id bigint, left_ms float8, body bytea) ${FUNCTION} as $$
begin
  update mail set is_taken = true where peer = member_id and not is_taken and awaited_until > now_ms();
  return query select mail.id, awaited_until - now_ms(), case when mail.id <> all (known) then request end
    from mail where peer = member_id and is_taken and not is_answered;
end $$;

-- A null body says that no answer will come.
create function post_reply(request_id bigint, body bytea) returns void ${FUNCTION} as $$
begin
  update mail set is_answered = true, request = null, reply = body where id = request_id and not is_answered;
  perform pg_notify(current_schema(), 'reply ' || request_id);
end $$;

-- All that a notice could have said, for a process that may have missed one. The ping tests whether notices reach it.
create function poll(wants_changes boolean, place text, or_since_ms float8, except_origin bigint, members text[], ping text)
returns json ${FUNCTION} as $$
begin
  if ping is not null then perform pg_notify(current_schema(), ping); end if;
  return json_build_object(
    'changes', case when wants_changes then changes_since(place, or_since_ms, except_origin) end,
    'asked', array(select distinct peer from mail where peer = any (members) and not is_answered and awaited_until > now_ms()),
    'handovers', (select sum(epoch)::text from logs where lease = 0));
end $$;

-- Erases what dead processes left, and what has served its time. It passes over rows that are in use, so it never waits.
create function sweep() returns void ${FUNCTION} as $$
declare
  moment float8 := now_ms();
begin
  perform fold_commits(moment - 10000); -- First, since it can be slow, and the rest locks rows that others need.
  delete from leases where token = any (array(select token from leases where expires < moment for update skip locked));
  delete from locks where name = any (array(select name from locks where not is_live(lease) for update skip locked));
  perform erase_draft(epoch) from (select epoch from drafts where not is_live(lease) for update skip locked) dead;
  delete from mail where id = any (array(select id from mail where awaited_until < moment - 1000 for update skip locked));
  delete from outcomes where ctid = any (array(
    select ctid from outcomes where at < moment - 3600000 limit 10000 for update skip locked));
end $$;
`
