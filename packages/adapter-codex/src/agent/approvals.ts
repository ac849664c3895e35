import type { Answer, Prompt } from '@inkfirst/core'
import { Fields } from '@inkfirst/core/internal'
import { editScope } from '@inkfirst/core/internal/node'
import { z } from 'zod'
import { type FileChange, unifiedDiff } from '../diff.ts'
import { maybe, words } from '../lenient.ts'

/** A request of Codex's as a prompt, and how to tell Codex the answer. */
export interface Ask {
  prompt: Prompt
  response: (answer: Answer) => object
}

const CommandRequest = z.object({
  kind: z.string().catch('command'),
  command: words,
  cwd: words,
  reason: words,
  networkApprovalContext: maybe(z.object({ host: z.string(), protocol: z.string() })),
  additionalPermissions: maybe(Fields),
})
const FileRequest = z.object({ reason: words, grantRoot: words })
const PermissionsRequest = z.object({ reason: words, permissions: Fields.catch({}) })

/** Only ever for this once: "for the chat" is the host's to remember, and Codex would write it into the user's rules. */
const decision = (answer: Answer): object => ({ decision: answer.decision === 'allow' ? 'accept' : 'decline' })

const explained = (text: string, reason: string | undefined): string => (reason ? `${text}\n${reason}` : text)

export function commandApproval(params: Fields): Ask {
  const { kind, command, cwd, reason, networkApprovalContext: network, ...more } = CommandRequest.parse(params)
  const { additionalPermissions: permissions } = more
  const target = network && `${network.protocol}://${network.host}`
  const action = target ? `Connect to ${target}` : `${kind === 'writeStdin' ? 'Type into' : 'Run'} ${command ?? '?'}`
  // Codex gives a reason when it asks for more than the sandbox allows.
  const access = permissions ? ` with ${JSON.stringify(permissions)}` : reason ? ' outside the sandbox' : ''
  const scope = target ? `connecting to ${target}` : command && `running ${command} in ${cwd}${access}`
  return {
    prompt: {
      kind: 'approval',
      text: explained(permissions ? action + access : action, reason),
      tool: 'exec_command',
      input: { cmd: command, workdir: cwd, permissions },
      scope: kind === 'command' ? scope : undefined,
    },
    response: decision,
  }
}

/** The request names only its item, which has the changes. */
export function fileApproval(params: Fields, changes: FileChange[], cwd: string): Ask {
  const { reason, grantRoot } = FileRequest.parse(params)
  const paths = changes.flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : path))
  return {
    prompt: {
      kind: 'approval',
      text: explained(`Edit ${paths.join(', ') || 'files'}`, reason),
      tool: 'apply_patch',
      input: { paths, grantRoot },
      diff: unifiedDiff(changes),
      scope: paths.length && !grantRoot ? editScope(paths, cwd) : undefined,
    },
    response: decision,
  }
}

export function permissionsApproval(params: Fields): Ask {
  const { reason, permissions } = PermissionsRequest.parse(params)
  const listed = JSON.stringify(permissions, (_, value: unknown) => value ?? undefined)
  return {
    prompt: {
      kind: 'approval',
      text: explained(`Grant for this turn: ${listed}`, reason),
      tool: 'request_permissions',
      input: permissions,
      scope: `granting ${listed}`,
    },
    response: (answer) => ({ permissions: answer.decision === 'allow' ? permissions : {}, scope: 'turn' }),
  }
}
