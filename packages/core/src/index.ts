export { AgentEvent, ImportEvent } from './agent-events.ts'
export type { Agent, AgentContext, Session } from './agent.ts'
export { type Attachment, type Content, type Fields, textContent, textOf } from './content.ts'
export { type ErrorCode, type ErrorInfo, errorInfo, hasCode, InkfirstError, parse as parseInput } from './errors.ts'
export { type AppEvent, type ChatEntry, ChatEvent, checked as validateEntry, isStructural } from './events.ts'
export { fold } from './fold.ts'
export { changedItems } from './fold-items.ts'
export { generatorAgent, type Turn } from './generator-agent.ts'
export type { Grant } from './grants.ts'
export { fitMessage } from './history/fit-message.ts'
export type { HistoryMessage } from './history/messages.ts'
export type { FitOptions, HistoryOptions, ModelLimits } from './history/options.ts'
export { readHistory } from './history/read-history.ts'
export { type Refusal, refusalOf } from './history/refusal.ts'
export type { Importer, OldChat } from './importer.ts'
export type { Item, ItemOf } from './item.ts'
export { loadState } from './load-state.ts'
export type {
  Batch,
  Cursor,
  Damage,
  Entry,
  IndexedLog,
  IndexEntry,
  LineRef,
  Log,
  LogChange,
  LogEnd,
  LogEvent,
  LogIndex,
  LogReader,
  Store,
  StoredLog,
  Watch,
} from './log/index.ts'
export type {
  ChangeListener,
  ChatRow,
  Hit,
  ItemRow,
  Journals,
  Mirror,
  MirrorBatch,
  Rows,
  Searchable,
  TurnRow,
  UsageRow,
} from './mirror.ts'
export { ChatFilter, SearchQuery } from './mirror.ts'
export { type Page, type PageQuery, readPage } from './page.ts'
export { type ChatView, readItems } from './read-items.ts'
export { foldSnapshot, type Hint, type Snapshot, type Update } from './snapshot.ts'
export { type ChatState, chatTitle, initialState, isBusy, type Status, statusOf } from './state.ts'
export { timerDelay } from './timer-delay.ts'
export type { AgentOptions, Answer, Prompt, ProviderData, Question, Usage } from './values.ts'
export { withoutSecrets } from './secrets/without-secrets.ts'
