export { AgentEvent, type AgentEventOf, ImportEvent } from './agent-events.ts'
export type { Agent, AgentContext, Session } from './agent.ts'
export { attachmentFault } from './attachment.ts'
export { sealIfDue, textLength, weigh } from './checkpoint.ts'
export {
  type AssistantBlock,
  Attachment,
  Content,
  Fields,
  startOf,
  textContent,
  textOf,
  titleOf,
  type ToolResultBlock,
} from './content.ts'
export { type Deferred, deferred, waitAtMost } from './deferred.ts'
export { type ErrorCode, type ErrorInfo, errorInfo, hasCode, InkfirstError, parse } from './errors.ts'
export { AppEvent, type ChatEntry, ChatEvent, checked, type EventOf, isStructural } from './events.ts'
export { changedItems } from './fold-items.ts'
export { fold } from './fold.ts'
export { generatorAgent, type Reply, type Turn } from './generator-agent.ts'
export { type HistoryMessage, historyReader, NO_RESULT, readHistory } from './history.ts'
export type { Importer, OldChat } from './importer.ts'
export type { Item, ItemOf } from './item.ts'
export { loadState } from './load-state.ts'
export type * from './log/index.ts'
export {
  type ChangeListener,
  ChatFilter,
  type ChatRow,
  type Hit,
  type ItemRow,
  type Mirror,
  type MirrorBatch,
  type Rows,
  type Searchable,
  SearchQuery,
  type TurnRow,
  type UsageRow,
} from './mirror.ts'
export { isTooDeep, shallow, TOO_DEEP } from './nesting.ts'
export { type Page, type PageQuery, readPage } from './page.ts'
export { parseJson } from './parse-json.ts'
export { previewEntry, previewItem } from './preview.ts'
export { type ChatView, entriesFrom, liveRanges, readItems } from './read-items.ts'
export { foldSnapshot, type Hint, type Snapshot, snapshotOf, type Update } from './snapshot.ts'
export {
  type ChatState,
  chatTitle,
  initialState,
  isBusy,
  isTakenBack,
  type Status,
  statusOf,
  UNTITLED,
  type Waiting,
} from './state.ts'
export {
  addUsage,
  AgentOptions,
  Answer,
  type Cut,
  type Prompt,
  type Question,
  Settings,
  type Source,
  type Usage,
} from './values.ts'
export { withoutSecrets } from './without-secrets.ts'
