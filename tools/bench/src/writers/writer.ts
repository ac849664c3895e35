import type { Step } from '../work.ts'

/** Takes each event by itself, as they come from a model, and resolves when the step may be shown. */
export type Write = (step: Step) => Promise<unknown>

/** Sets a system up in an empty folder. Only its writes are timed. */
export type Writer = (folder: string) => Promise<{ chat(id: string): Promise<Write>; close(): unknown }>
