// This entry loads no Node module, so a translator can use it in a browser.

export { Count, countOrZero, maybe, maybeCount, maybeFlag, maybeJson, maybeText } from './lenient.ts'
export { agentOptions } from './session/agent-options.ts'
export { type ConfiguredChat, configuredChat } from './session/configured-chat.ts'
export { continuing } from './session/continuing.ts'
export { elicitationPrompt, elicitationResult } from './session/elicitation.ts'
export { emitAll, rejectedSend, type Translated } from './session/events.ts'
export { HeldInput } from './session/held-input.ts'
export { OpenPrompts, type PromptRequest } from './session/open-prompts.ts'
export { Progress } from './session/progress.ts'
export { nextRetry, refusalHint } from './session/retry.ts'

// Core uses these itself, so they are defined there. This is their public path.
export {
  callAsText,
  compiled,
  digestOf,
  isAttachedText,
  mendedMessages,
  NO_RESULT,
  resultAsText,
  limitDepth,
  waitAtMost,
} from '@inkfirst/core/internal'
