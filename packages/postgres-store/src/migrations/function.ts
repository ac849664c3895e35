/**
 * How each function is declared. A function keeps its plans, as a prepared statement would, and still works behind a pooler.
 * Those plans use indexes from the start, because a table that is small now may grow before it is next analyzed.
 */
export const FUNCTION = `language plpgsql set search_path from current set plan_cache_mode = force_generic_plan
  set enable_seqscan = off set enable_bitmapscan = off set jit = off`
