export type { AgentInfo } from './agent-list.ts'
export type { Allowed } from './allowed.ts'
export type { ChatList, ChatSummary } from './catalog.ts'
export type { FollowOptions } from './follow.ts'
export { createHost, type Host, type HostOptions, type UserLimits } from './host.ts'
export type {
  CreateInput,
  EditInput,
  ForkInput,
  ListInput,
  SendInput,
  SendOptions,
  StopInput,
  UpdateInput,
} from './input.ts'
export type { LinePreview } from './lines.ts'
export type { Scope } from './scope.ts'
export type { Export, ScopedHost } from './scoped-host.ts'
export type { ImportResult } from './stored-chats.ts'
