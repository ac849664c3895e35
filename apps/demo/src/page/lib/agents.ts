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

export function about(agent = ''): About {
  return ABOUT[agent] ?? { name: agent || 'Unknown', blurb: '', models: [] }
}

/** The server's check starts each agent's program, so the usual names stand in until it is asked and has answered. */
export const agents = new Store<AgentInfo[]>(Object.keys(ABOUT).map((name) => ({ name, label: name, goals: false })))

let isChecked = false

export function checkAgents(): void {
  isChecked = true
  client.agents().then(agents.set, () => (isChecked = false))
}

export function checkAgentsOnce(): void {
  if (!isChecked) checkAgents()
}
