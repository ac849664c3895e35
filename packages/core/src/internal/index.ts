// What Inkfirst's own packages share. They are released together and pin this one, so it may change at any time.

export type { AgentEventOf } from '../agent/agent-events.ts'
export { attachmentFault } from '../schema/attachment.ts'
export { sealIfDue, textLength, weigh } from '../fold/checkpoint.ts'
export { compiled } from '../util/compiled.ts'
export {
  type AssistantBlock,
  Attachment,
  Content,
  Fields,
  startOf,
  titleOf,
  type ToolResultBlock,
} from '../schema/content.ts'
export { type Deferred, deferred, waitAtMost } from '../util/deferred.ts'
export { type ErrorCode, parse } from '../util/errors.ts'
export { AppEvent, checked, type EventOf } from '../schema/events.ts'
export { changedItems } from '../fold/items.ts'
export { grantsOf, wasGranted } from '../fold/grants.ts'
export { digestOf } from '../agent/history/digest.ts'
export type { HistoryBlock } from '../agent/history/messages.ts'
export { callAsText, resultAsText } from '../agent/history/plain.ts'
export { mendedMessages } from '../agent/history/sendable.ts'
export { nextRetry, refusalHint } from '../agent/history/retry.ts'
export { outliner } from '../agent/history/outliner.ts'
export { sessionHistory, type SessionJournal } from '../agent/history/session-history.ts'
export { NO_RESULT } from '../agent/history/steps.ts'
export type { LogWriter, Queue, TornTail } from '../log/index.ts'
export { ChatFilter, SearchQuery } from '../mirror/index.ts'
export { isTooDeep, shallow, TOO_DEEP } from '../util/nesting.ts'
export { parseJson } from '../util/parse-json.ts'
export { previewEntry, previewItem } from '../fold/preview.ts'
export { publicError } from '../util/public-error.ts'
export { entriesFrom, liveRanges } from '../read/read-items.ts'
export { snapshotOf } from '../fold/snapshot.ts'
export { chatTitle, isBusy, isTakenBack, placeOf, UNTITLED, type Waiting } from '../fold/state.ts'
export { timerDelay } from '../util/timer-delay.ts'
export { updated } from '../util/updated.ts'
export { addUsage, AgentOptions, Answer, type Cut, type Settings, type Source } from '../schema/values.ts'
export { elicitationPrompt, elicitationResult } from './elicitation.ts'
