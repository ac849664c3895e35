import { join } from 'node:path'
import { claudeAgent, claudeImporter } from '@inkfirst/adapter-claude'
import { codexAgent, codexImporter } from '@inkfirst/adapter-codex'
import { errorInfo } from '@inkfirst/core'
import { createHost, type Host } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { demoAgent } from './demo-agent.ts'
import { warn } from './terminal.ts'

export function demoHost(data: string): Host {
  return createHost({
    store: jsonlStore(join(data, 'chats')),
    agents: { demo: demoAgent, claude: claudeAgent(), codex: codexAgent() },
    importers: [claudeImporter(), codexImporter()],
    onError: (error) => warn(errorInfo(error).message),
  })
}

export async function withHost(data: string, work: (host: Host) => Promise<void>): Promise<void> {
  const host = demoHost(data)
  await work(host).finally(() => host.close())
}
