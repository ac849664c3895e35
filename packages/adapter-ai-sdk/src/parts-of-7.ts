import type { FileUIPart, GeneratedFile, ProviderMetadata, TextUIPart, UserModelMessage } from 'ai'

// The parts and chunks that AI SDK 7 added. The source is checked against the types of 6, so they are spelled out here.

export interface CustomPart {
  type: 'custom'
  kind: string
  providerMetadata?: ProviderMetadata
}

/** A message that the app added to the run. A chunk has its `parts`, and `streamText`'s own stream has the `message`. */
export type SteeringMessage = { type: 'steering-message'; id: string } & (
  { parts: (TextUIPart | FileUIPart)[] } | { message: UserModelMessage }
)

/** The app's `toolApproval` answered a request by itself. */
export interface ApprovalResponse {
  type: 'tool-approval-response'
  approvalId: string
  approved: boolean
  reason?: string
  providerExecuted?: boolean
}

export interface ApprovalRequestFields {
  /** Why the app asks. */
  reason?: string
  isAutomatic?: boolean
}

export type PartOf7 =
  | CustomPart
  | SteeringMessage
  | ApprovalResponse
  | ({ type: 'reasoning-file'; providerMetadata?: ProviderMetadata } & (
      { file: GeneratedFile } | { mediaType: string; url: string }
    ))
  /** Takes back all that came since the last `start-step`. */
  | { type: 'reset-step' }

/** The `approval` of a tool's part. */
export interface Approval {
  id: string
  approved?: boolean
  reason?: string
  requestReason?: string
  isAutomatic?: boolean
  descriptor?: unknown
  signature?: string
  inputSchemaInput?: unknown
}
