export type { ChatList, ChatSummary } from './catalog.ts'
export type { FollowOptions } from './follow.ts'
export { type AgentInfo, createHost, type Export, type Host, type HostOptions, type ImportResult } from './host.ts'
export type { CreateInput, EditInput, ForkInput, ListInput, SendInput, StopInput, UpdateInput } from './input.ts'
