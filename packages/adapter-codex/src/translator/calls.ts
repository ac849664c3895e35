import { type Content, Fields, textContent } from '@inkfirst/core'
import { reportedDiff } from '../diff.ts'
import { contentOf, image } from '../parts.ts'
import type { Item } from './messages.ts'

export interface Call {
  name: string
  input: Fields
  /** Empty until the item is completed. */
  output: Content
  diff?: string
}

const ACTIVITIES = new Map([
  ['started', 'spawn_agent'],
  ['interacted', 'send_message'],
  ['interrupted', 'interrupt_agent'],
])

/** The tool call that an item stands for. It has the name that the model used, since a history gives it back. */
export function callOf(item: Item): Call | undefined {
  switch (item.type) {
    case 'commandExecution': {
      const failure = item.exitCode ? `Exit code ${item.exitCode}` : ''
      const output = [item.aggregatedOutput ?? '', failure].flatMap(textContent)
      return { name: 'exec_command', input: { cmd: item.command, workdir: item.cwd }, output }
    }
    case 'fileChange': {
      const diff = reportedDiff(item.changes)
      const summary = item.changes.map(({ kind, path }) => `${kind} ${path}`).join('\n')
      const output = textContent(item.status === 'failed' ? `Failed to ${summary}` : summary)
      return { name: 'apply_patch', input: { input: diff }, output, diff }
    }
    case 'mcpToolCall': {
      const { result, error } = item
      const output = result?.content.length ? contentOf(result.content) : json(result?.structuredContent)
      const name = `mcp__${item.server}__${item.tool}`
      return { name, input: fields(item.arguments), output: error ? textContent(error.message) : output }
    }
    case 'dynamicToolCall':
      return { name: item.tool, input: fields(item.arguments), output: contentOf(item.contentItems) }
    case 'collabAgentToolCall': {
      const name = item.tool.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)
      const targets = item.receiverThreadIds.length ? item.receiverThreadIds : undefined
      return { name, input: { message: item.prompt, targets }, output: json(item.agentsStates) }
    }
    case 'subAgentActivity': {
      const name = ACTIVITIES.get(item.kind)
      return name ? { name, input: { task_name: item.agentPath }, output: textContent(item.kind) } : undefined
    }
    case 'webSearch':
      return { name: 'web_search', input: { query: item.query, ...fields(item.action) }, output: json(item.results) }
    case 'imageView':
      return { name: 'view_image', input: { path: item.path }, output: [] }
    case 'imageGeneration': {
      const output = [...textContent(item.savedPath ?? ''), ...(item.result ? [image('image/png', item.result)] : [])]
      return { name: 'image_generation', input: { prompt: item.revisedPrompt }, output }
    }
    case 'sleep':
      return { name: 'sleep', input: { duration_ms: item.durationMs }, output: [] }
    default:
      return undefined
  }
}

/** The threads of the subagents that an item starts or gives work to. */
export function subagentsOf(item: Item): { ids: string[]; areNew: boolean } {
  if (item.type === 'subAgentActivity') return { ids: [item.agentThreadId], areNew: item.kind === 'started' }
  if (item.type !== 'collabAgentToolCall') return { ids: [], areNew: false }
  return { ids: item.receiverThreadIds, areNew: item.tool === 'spawnAgent' }
}

const fields = (value: unknown): Fields => Fields.safeParse(value).data ?? {}
const json = (value: unknown): Content => (value ? textContent(JSON.stringify(value)) : [])
