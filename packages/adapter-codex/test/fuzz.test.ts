import { expectAccepted, expectImported, fuzz, png, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { CodexTranslator } from '../src/translator/index.ts'
import { call, codexHome, event, header, imported, item, line, output, reply, tokens, user } from './rollouts.ts'

const PICTURE = `data:image/png;base64,${png().toString('base64')}`

const tell = (method: string, params: object) => ({ method, params: { threadId: 'main', turnId: 't', ...params } })
const did = (type: string, fields: object, threadId = 'main') =>
  ['item/started', 'item/completed'].map((method) =>
    tell(method, { threadId, item: { type, id: type, status: 'completed', ...fields } }),
  )
const [commandStart, commandEnd] = did('commandExecution', { command: ' §1§ ', aggregatedOutput: ' §2§ ', exitCode: 1 })
const counts = { totalTokens: 9, inputTokens: 5, cachedInputTokens: 1, cacheWriteInputTokens: 1, outputTokens: 4 }

const SESSION = [
  tell('turn/started', { turn: { id: 't' } }),
  ...did('userMessage', { clientId: 'send' }),
  tell('item/reasoning/summaryTextDelta', { itemId: 'reasoning', delta: ' §3§ ' }),
  tell('item/reasoning/summaryPartAdded', { itemId: 'reasoning', summaryIndex: 1 }),
  ...did('reasoning', { summary: [' §3§ '], content: [] }),
  tell('item/agentMessage/delta', { itemId: 'dropped', delta: ' §4§ ' }),
  tell('error', { error: { message: 'Reconnecting' }, willRetry: true }),
  ...did('agentMessage', { text: ' §5§ ' }),
  commandStart,
  tell('item/commandExecution/outputDelta', { itemId: 'commandExecution', delta: ' §2§ ' }),
  ...did('fileChange', { changes: [{ path: 'a', kind: { type: 'add' }, diff: ' §6§ ' }] }),
  ...did('mcpToolCall', {
    server: 's',
    tool: 't',
    arguments: { a: 1 },
    result: { content: [], structuredContent: { a: 1 } },
  }),
  ...did('dynamicToolCall', { tool: 't', arguments: {}, contentItems: [{ type: 'inputImage', imageUrl: PICTURE }] }),
  ...did('webSearch', { query: ' §7§ ', action: { type: 'search' }, results: [{ a: 1 }] }),
  ...did('collabAgentToolCall', { tool: 'spawnAgent', prompt: ' §8§ ', receiverThreadIds: ['sub'], agentsStates: {} }),
  ...did('subAgentActivity', { kind: 'started', agentThreadId: 'other', agentPath: 'a' }),
  tell('turn/started', { threadId: 'sub', turn: { id: 's' } }),
  ...did('agentMessage', { text: ' §9§ ' }, 'sub'),
  tell('turn/plan/updated', { explanation: ' §10§ ', plan: [{ step: 'a' }] }),
  tell('thread/goal/updated', { goal: { objective: 'a', status: 'active' } }),
  tell('thread/tokenUsage/updated', { tokenUsage: { total: counts, last: counts } }),
  ...did('contextCompaction', {}),
  tell('warning', { message: ' §11§ ' }),
  tell('thread/goal/updated', { goal: { objective: 'a', status: 'blocked' } }),
  tell('turn/completed', {
    turn: { id: 't', status: 'failed', error: { message: ' §12§ ', codexErrorInfo: { a: 1 } } },
  }),
  commandEnd,
  tell('turn/completed', { threadId: 'sub', turn: { id: 's', status: 'completed' } }),
]

const ROLLOUT = [
  header({ id: 'thread', history_base: { thread_id: 'base', end_ordinal_exclusive: 3 } }),
  event('task_started', { turn_id: 't' }),
  line('turn_context', { cwd: '/work', model: 'model' }),
  user('<environment_context><cwd>/work</cwd></environment_context>', ' §1§ ', {
    type: 'input_image',
    image_url: PICTURE,
  }),
  item('reasoning', { summary: [{ type: 'summary_text', text: ' §2§ ' }] }),
  call('patch', 'apply_patch', { input: ' §3§ ' }),
  event('patch_apply_end', { call_id: 'patch', success: true, changes: { a: { type: 'add', content: ' §4§ ' } } }),
  output('patch', JSON.stringify({ output: ' §5§ ', metadata: { exit_code: 0 } })),
  call('spawn', 'spawn_agent', { message: ' §6§ ' }),
  event('collab_agent_spawn_end', { call_id: 'spawn', new_thread_id: 'sub' }),
  output('spawn', [{ type: 'input_text', text: '{"agent_id":"sub"}' }]),
  item('web_search_call', { action: { query: ' §7§ ' }, status: 'completed' }),
  tokens(21),
  reply(' §8§ '),
  event('task_complete', { turn_id: 't', error: { message: ' §9§ ' } }),
  user('<user_shell_command><command> §10§ </command><result> §11§ </result></user_shell_command>'),
  line('compacted', { message: ' §12§ ' }),
  event('thread_name_updated', { thread_name: ' §13§ ' }),
  event('item_completed', { item: { type: 'EnteredReviewMode', user_facing_hint: ' §14§ ' } }),
  tokens(42),
  call('open'),
  event('turn_aborted', { reason: 'interrupted' }),
]

test('whatever becomes of a session, its events are valid, invent nothing and are taken by a host', async () => {
  const folder = scratch()
  await fuzz(50, async (fuzzer) => {
    const translator = new CodexTranslator()
    const opening = translator.open('main', 'model')
    translator.expect('send')
    translator.placed('send', 't')
    const lines = fuzzer.lines(SESSION)
    await expectAccepted(folder, lines.join(), [
      ...opening,
      ...lines.flatMap((line) => translator.translate(JSON.parse(line))),
    ])
  })
})

test('whatever becomes of a rollout, it imports and catches up into valid lines that invent nothing', async () => {
  const { home, importer, write } = codexHome()
  const path = write('')
  let count = 0
  await fuzz(30, async (fuzzer) => {
    const bytes = fuzzer.bytes(Buffer.from(`${fuzzer.lines(ROLLOUT).join('\n')}\n`))
    count += Number(await expectImported(home, importer, path, bytes, fuzzer.below(bytes.length)))
  })
  expect(count).toBeGreaterThan(20)
})

test.each([
  ['commands', user(`<user_shell_command>${'<command>'.repeat(300_000)}</user_shell_command>`)],
  ['folders', user(`<environment_context>${'<cwd>'.repeat(500_000)}`)],
  ['blanks', user(`# AGENTS.md instructions${' '.repeat(2_000_000)}a`)],
  ['letters in a data URL', user({ type: 'input_image', image_url: `data:${'a'.repeat(2_000_000)}` })],
  ['brackets in its arguments', item('function_call', { call_id: 'a', arguments: '['.repeat(20_000_000) })],
])('a line of endless %s is read to its end', async (_, odd) => {
  const chat = await imported([header({ cwd: undefined }), odd, reply('end')])
  expect((await chat.outline()).at(-1)).toBe('text: end')
})
