import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { type Preview, previewCommand } from '@inkfirst/adapter-kit/approvals'
import { type Answer, Fields, type Prompt } from '@inkfirst/core'
import { z } from 'zod'

/** A request of Codex's as a prompt, and how to tell Codex the answer. */
export interface Ask {
  prompt: Prompt
  response: (answer: Answer) => object
  /** Whether a file that the prompt shows has changed since. */
  isStale?: () => boolean
}

const CommandRequest = z.object({
  kind: z.string().catch('command'),
  command: maybeText,
  cwd: maybeText,
  reason: maybeText,
  networkApprovalContext: maybe(z.object({ host: z.string(), protocol: z.string() })),
  additionalPermissions: maybe(Fields),
})
const FileRequest = z.object({ reason: maybeText, grantRoot: maybeText })
const PermissionsRequest = z.object({ reason: maybeText, permissions: Fields.catch({}) })

/**
 * Codex is only ever told to allow once. The host remembers "Allow for the chat", which Codex would write into the
 * user's rules.
 */
const decision = (answer: Answer): object => ({ decision: answer.decision === 'allow' ? 'accept' : 'decline' })

/** How Codex words the reason when one of the user's `prompt` rules matched. */
const BY_RULE = /^`.*` requires approval/s
/** Codex shows a command inside the shell that runs it. */
const IN_SHELL = /^\S*\/(?:ba|z)?sh -l?c (?:'([^']*)'|"([^"$`\\]*)")$/

export function commandApproval(params: Fields, chatFolder: string, hasSandbox: boolean): Ask {
  const request = CommandRequest.parse(params)
  const { kind, command, cwd, reason, networkApprovalContext: network, additionalPermissions: permissions } = request
  const input = { cmd: command, workdir: cwd, permissions }
  const asked = { kind: 'approval', tool: 'exec_command', input, reason } as const
  const isGrantable = kind === 'command' && !BY_RULE.test(reason ?? '')
  if (network) {
    const target = `${network.protocol}://${network.host}`
    const scope = isGrantable ? `connecting to ${target}` : undefined
    return { prompt: { ...asked, text: `Connect to ${target}`, scope }, response: decision }
  }

  const script =
    kind === 'command'
      ? IN_SHELL.exec(command ?? '')
          ?.slice(1)
          .join('')
      : undefined
  const look = (): Preview | undefined => (script && cwd ? previewCommand(script, cwd, chatFolder) : undefined)
  const preview = look()
  const action = preview?.text ?? `${kind === 'writeStdin' ? 'Type into' : 'Run'} ${command ?? '?'}`
  const access = accessOf(request, hasSandbox)
  const text = cwd && (access || cwd !== chatFolder) ? `${action}\nIt runs in ${cwd}${access}.` : action
  const scope = isGrantable && command && cwd ? `running ${command} in ${cwd}${access}` : undefined
  return {
    prompt: { ...asked, text, diff: preview?.diff, scope },
    response: decision,
    isStale: () => look()?.stamp !== preview?.stamp,
  }
}

/** A request has no field that says whether the command leaves the sandbox. A reason of the model's own is the only sign. */
function accessOf({ additionalPermissions, reason }: z.infer<typeof CommandRequest>, hasSandbox: boolean): string {
  if (additionalPermissions) return ` with ${JSON.stringify(additionalPermissions)}`
  if (!hasSandbox) return ''
  return reason && !BY_RULE.test(reason) ? ', outside the sandbox' : ', perhaps outside the sandbox'
}

/** The request names only its item. A patch that is not known can't be shown, so it is not asked about and never runs. */
export function fileApproval(params: Fields, look: () => (Preview & { paths: string[] }) | undefined): Ask | undefined {
  const { reason, grantRoot } = FileRequest.parse(params)
  const preview = look()
  if (!preview) return undefined
  const { text, diff, scope, paths, stamp } = preview
  return {
    prompt: {
      kind: 'approval',
      text: grantRoot ? `${text}\nAllow later writes under ${grantRoot}` : text,
      tool: 'apply_patch',
      input: { paths, grantRoot },
      diff,
      reason,
      scope: grantRoot ? undefined : scope,
    },
    response: decision,
    isStale: () => look()?.stamp !== stamp,
  }
}

export function permissionsApproval(params: Fields): Ask {
  const { reason, permissions } = PermissionsRequest.parse(params)
  const listed = JSON.stringify(permissions, (_, value: unknown) => value ?? undefined)
  return {
    prompt: {
      kind: 'approval',
      text: `Grant for this turn: ${listed}`,
      reason,
      tool: 'request_permissions',
      input: permissions,
      scope: `granting ${listed}`,
    },
    response: (answer) => ({ permissions: answer.decision === 'allow' ? permissions : {}, scope: 'turn' }),
  }
}
