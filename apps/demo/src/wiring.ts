import { claudeAgent, claudeImporter } from '@inkfirst/adapter-claude'
import { codexAgent, codexImporter } from '@inkfirst/adapter-codex'
import { type ChangeListener, errorInfo } from '@inkfirst/core'
import { createHost, type Host } from '@inkfirst/host'
import { demoAgent } from './demo-agent.ts'
import { demoStore } from './store.ts'
import { warn } from './terminal.ts'

export function demoHost(data: string, feed?: ChangeListener): Host {
  return createHost({
    store: demoStore(data),
    feed,
    agents: { demo: demoAgent, claude: claudeAgent(), codex: codexAgent() },
    importers: [claudeImporter(), codexImporter()],
    onError: (error) => warn(errorInfo(error).message),
  })
}

export async function withHost(data: string, work: (host: Host) => Promise<void>): Promise<void> {
  const host = demoHost(data)
  await work(host).finally(() => host.close())
}
