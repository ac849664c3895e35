/** The name that the agent gives Codex. It is written into each thread's rollout, where the importer finds it. */
export const ORIGINATOR = 'inkfirst'
