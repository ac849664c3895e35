/** One behaviour that every implementation must have. Hand each to your test runner. */
export interface Check<Subject> {
  name: string
  run(subject: Subject): Promise<void>
}
