/** One thing that a scripted model does in a reply. */
export type Step =
  | { text: string[] }
  | { thinking: string[] }
  | { tool: string; input: Record<string, unknown> }
  /** Goes on when this resolves. */
  | { wait: Promise<unknown> }
  /** `hang` and `drop` leave the block before them unfinished. */
  | 'hang'
  | 'drop'
  | { status: number; message: string }

/** A request's conversation, with one entry for each block, whatever the API. */
export interface ModelRequest {
  said: { role: 'user' | 'assistant' | 'system' | 'call' | 'result'; text: string }[]
  body: Record<string, unknown>
}

export type Script = (request: ModelRequest) => Step[]

/** The last block that a user or a tool gave. Programs add their own after it. */
export function lastInput({ said }: ModelRequest): ModelRequest['said'][number] | undefined {
  return said.findLast(({ role }) => role === 'user' || role === 'result')
}

/** Plays these replies in turn, and then says "ok". */
export function inOrder(...replies: Step[][]): Script {
  return () => replies.shift() ?? [{ text: ['ok'] }]
}
