/** One block of a reply. A dialect throws on a block that its API does not have. */
export type BlockStep =
  /** OpenAI's `phase` is `commentary` in a reply that goes on to call a tool, unless it is given. */
  | { text: string[]; phase?: 'commentary' | 'final_answer' }
  /** With no pieces, it is an empty thought that still has a signature. */
  | { thinking: string[] }
  | { redactedThinking: string }
  | { tool: string; input: Record<string, unknown>; id?: string }
  /** A web search that the provider runs by itself, with this query. */
  | { webSearch: string }
  /** A summary that the provider wrote in place of the history. */
  | { compaction: string }
  /** The model declines to answer, for this reason. */
  | { refusal: string }
  /** Anthropic's `stop_reason`, in place of the one that the blocks imply. */
  | { stopReason: string }

/** One thing that a scripted model does in a reply. */
export type Step =
  | BlockStep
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
