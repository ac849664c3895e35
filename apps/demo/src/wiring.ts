import { claudeAgent, claudeImporter } from '@inkfirst/adapter-claude'
import { codexAgent, codexImporter } from '@inkfirst/adapter-codex'
import { type Agent, type ChangeListener, errorInfo, withoutSecrets } from '@inkfirst/core'
import { createHost, type Host } from '@inkfirst/host'
import { demoAgent } from './demo-agent.ts'
import { demoStore } from './store.ts'
import { warn } from './terminal.ts'

export function demoHost(data: string, feed?: ChangeListener, token?: string): Host {
  // An agent with a shell could read the token from `link.txt` and print it, so the token is masked.
  const masked = (agent: Agent): Agent => withoutSecrets(agent, () => ({ token }))
  return createHost({
    store: demoStore(data),
    feed,
    agents: { demo: demoAgent, claude: masked(claudeAgent()), codex: masked(codexAgent()) },
    clearCommand: true,
    importers: [claudeImporter(), codexImporter()],
    onError: (error) => warn(errorInfo(error).message),
  })
}

export async function withHost(data: string, work: (host: Host) => Promise<void>): Promise<void> {
  const host = demoHost(data)
  await work(host).finally(() => host.close())
}
