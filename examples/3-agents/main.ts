import { claudeAgent } from '@inkfirst/adapter-claude'
import { codexAgent } from '@inkfirst/adapter-codex'
import { createHost } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'

const host = createHost({ store: jsonlStore('data/agents'), agents: { claude: claudeAgent(), codex: codexAgent() } })
const { id } = await host.create({ agent: 'claude' })
process.on('SIGINT', () => void host.stop(id))

async function ask(agent: string, text: string): Promise<void> {
  await host.update(id, { agent }) // The new agent is given the history.
  await host.send(id, { id: crypto.randomUUID(), text })
  let chat
  while ((chat = await host.settled(id)).status === 'waiting') {
    const prompt = chat.state.open.find((item) => item.kind === 'prompt')!
    await host.answer(id, prompt.id, { decision: 'deny', reason: 'Answer without tools.' })
  }
  console.log(`${agent}: ${chat.items.at(-1)!.text}`)
}

try {
  await ask('claude', process.argv[2] ?? 'Why should a chat be saved before it is shown?')
  await ask('codex', 'Do you agree with that answer?')
} finally {
  await host.close()
}
