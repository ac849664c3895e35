/** `next build` loads every route, in processes that it ends without warning. */
export function isNextBuild(): boolean {
  return process.env.NEXT_PHASE === 'phase-production-build'
}
