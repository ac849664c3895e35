import type { AgentInfo } from '@inkfirst/client'
import { client } from './client.ts'
import { Store } from './store.ts'

interface About {
  name: string
  blurb: string
  /** Suggestions. Any model's name can be typed. */
  models?: string[]
  modes?: Record<string, string>
}

const ABOUT: Record<string, About> = {
  demo: { name: 'Demo', blurb: 'Scripted and offline' },
  claude: {
    name: 'Claude Code',
    blurb: 'With your own sign-in',
    models: ['sonnet', 'opus', 'haiku'],
    modes: { default: 'Ask first', acceptEdits: 'Accept edits', plan: 'Plan only' },
  },
  codex: {
    name: 'Codex',
    blurb: 'With your own sign-in',
    models: [],
    modes: { untrusted: 'Ask first', 'on-request workspace-write': 'Edit the folder', 'read-only': 'Read only' },
  },
}

/** The words of the modes that the programs report. Codex's mode is several of them. */
const MODE_WORDS = new Map(
  Object.entries({
    default: 'Ask first',
    acceptEdits: 'Accept edits',
    plan: 'Plan only',
    auto: 'A model approves',
    dontAsk: 'Denies without asking',
    bypassPermissions: 'Never asks',
    untrusted: 'Ask first',
    'on-request': 'Asks when needed',
    never: 'Never asks',
    'read-only': 'Read only',
    'workspace-write': 'Edit the folder',
    'danger-full-access': 'No sandbox',
    auto_review: 'A model approves',
  }),
)

export function modeLabel(mode: string): string {
  return mode
    .split(/[\s,]+/)
    .map((word) => MODE_WORDS.get(word) ?? word)
    .join(', ')
}

export function about(agent = ''): About {
  return ABOUT[agent] ?? { name: agent || 'Unknown', blurb: '', models: [] }
}

/** The server's check starts each agent's program, so it is asked only when needed. Until it answers, this holds the usual names. */
export const agents = new Store<AgentInfo[]>(
  Object.keys(ABOUT).map((name) => ({ name, label: name, goals: false, continues: false }) as AgentInfo),
)

let isChecked = false

export function checkAgents(): void {
  isChecked = true
  client.agents().then(agents.set, () => (isChecked = false))
}

export function checkAgentsOnce(): void {
  if (!isChecked) checkAgents()
}
