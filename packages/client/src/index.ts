export { type Client, createClient, type MirrorLag } from './client.ts'
export { ClientError } from './errors.ts'
export { type ChatView, followChat, type FollowedChat } from './followed-chat.ts'
export type { Message, Outgoing } from './outbox.ts'
export { fetchOverPort, type Port, servePort } from './port.ts'
export type { ClientOptions } from './requests.ts'
export type {
  Answer,
  Attachment,
  Content,
  ErrorInfo,
  Hit,
  Item,
  ItemOf,
  Question,
  Snapshot,
  Status,
} from '@inkfirst/core'
export type { AgentInfo, ChatSummary, LinePreview } from '@inkfirst/host'
