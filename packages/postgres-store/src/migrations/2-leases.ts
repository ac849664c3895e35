import { FUNCTION } from './function.ts'

export const leases = `
create table leases (
  token bigint primary key,
  expires float8 not null,
  member text collate "C" -- Null for a process that has not joined.
);

create table locks (
  name text collate "C" primary key,
  lease bigint not null,
  token bigint not null
);

create function is_live(lease bigint) returns boolean ${FUNCTION} as $$
begin
  return exists (select from leases where token = lease and expires > now_ms());
end $$;

-- Returns the time. The lease that this one replaces ends now.
create function take_lease(my_lease bigint, my_member text, lasts_ms float8, replaces bigint) returns float8 ${FUNCTION} as $$
begin
  perform commit_durably();
  delete from leases where token = replaces;
  insert into leases values (my_lease, now_ms() + lasts_ms, my_member)
    on conflict (token) do update set expires = excluded.expires;
  return now_ms();
end $$;

-- Returns all that the lease holds, as pairs of a token and a head, or null if the lease has ended.
create function renew_lease(my_lease bigint, lasts_ms float8) returns json ${FUNCTION} as $$
begin
  perform commit_durably();
  update leases set expires = now_ms() + lasts_ms where token = my_lease and expires > now_ms();
  if not found then return null; end if;
  return json_build_object('clock', now_ms(), 'abandoned', abandoned_logs(), 'held', array(
    select json_build_array(epoch, head) from logs where lease = my_lease
    union all select json_build_array(epoch, 0) from drafts where lease = my_lease
    union all select json_build_array(token, 0) from locks where lease = my_lease));
end $$;

create function end_lease(my_lease bigint) returns void ${FUNCTION} as $$
begin
  delete from leases where token = my_lease;
  if exists (select from logs where lease = my_lease) then perform pg_notify(current_schema(), 'abandoned'); end if;
end $$;

create function abandoned_logs() returns json ${FUNCTION} as $$
declare
  live bigint[] := array(select token from leases where expires > now_ms());
begin
  return to_json(array(select id from logs where lease is not null and lease <> all (live)));
end $$;

create function take_lock(lock_name text, my_lease bigint, my_token bigint) returns boolean ${FUNCTION} as $$
begin
  perform commit_durably();
  if not is_live(my_lease) then return false; end if;
  if exists (select from locks where name = lock_name and token <> my_token and is_live(lease)) then return false; end if;
  insert into locks values (lock_name, my_lease, my_token)
    on conflict (name) do update set lease = my_lease, token = my_token
    where locks.token = my_token or not is_live(locks.lease);
  return found;
end $$;

-- Gives up the log, the lock or the draft that has this token.
create function release(my_lease bigint, my_token bigint, is_handed_over boolean) returns void ${FUNCTION} as $$
begin
  perform commit_durably();
  update logs set lease = case when is_handed_over then 0 end where lease = my_lease and epoch = my_token;
  if found then
    if is_handed_over then perform pg_notify(current_schema(), 'abandoned'); end if;
    return;
  end if;
  delete from locks where lease = my_lease and token = my_token;
  perform erase_draft(my_token);
end $$;
`
