/** A copy with these changes. A field that they leave undefined stays as it was. */
export function updated<T extends object>(before: T, changes: Partial<T>): T {
  return { ...before, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) }
}
