import type { ToolApprovalRequest } from 'ai'
import { defined } from '../details.ts'
import type { Approval, ApprovalRequestFields, ApprovalResponse } from '../parts-of-7.ts'
import type { PartOf } from './stream-part.ts'

type Request = (PartOf<'tool-approval-request'> | ToolApprovalRequest) &
  ApprovalRequestFields & { approvalDescriptor?: unknown; inputSchemaInput?: unknown }

/** The approvals that a stream both asks for and answers, as AI SDK 7's `toolApproval` does. No user is asked for those. */
export class Decisions {
  readonly #asked = new Map<string, { call: string; approval: Approval }>()
  readonly #decided = new Map<string, Approval>()

  noteRequest(request: Request): void {
    const { approvalId: id, reason, isAutomatic, signature, approvalDescriptor: descriptor, inputSchemaInput } = request
    const approval = {
      id,
      requestReason: reason,
      isAutomatic: isAutomatic || undefined,
      signature,
      descriptor,
      inputSchemaInput,
    }
    this.#asked.set(id, { call: 'toolCall' in request ? request.toolCall.toolCallId : request.toolCallId, approval })
  }

  noteResponse({ approvalId, approved, reason }: ApprovalResponse): void {
    const asked = this.#asked.get(approvalId)
    if (asked) this.#decided.set(asked.call, defined({ ...asked.approval, approved, reason }))
  }

  /** Call it once, as the call ends. A later call may have the same id. */
  take(call: string): Approval | undefined {
    const approval = this.#decided.get(call)
    this.#decided.delete(call)
    return approval
  }
}
