import { inOrder, scratch, startModel } from '@inkfirst/lab'
import { geminiCli, openCode } from '@inkfirst/lab/acp'
import { expect, test } from 'vitest'
import { start } from '../browser/world.ts'
import { claude, codex } from '../providers.ts'

const acp = (program) => ({ ...program, env: (home, model) => program.launch(home, model).env })

const AGENTS = [
  { ...claude, label: 'Claude Code' },
  { ...codex, label: 'Codex' },
  { ...acp(geminiCli), label: 'Gemini CLI' },
  { ...acp(openCode), label: 'OpenCode' },
]

/** What an agent's turn adds to the conversation. The command's output is in no other text. */
const turnOf = ({ name }) => [`Asked of ${name}`, `${name}-ran`, `Said by ${name}`]

test('in the page, one chat goes through all four agents, and each model is sent all that came before', async () => {
  const home = scratch()
  const models = await Promise.all(
    AGENTS.map(({ name, dialect, shell }) =>
      startModel(dialect, inOrder([shell(`echo ${name}-'ran'`)], [{ text: [`Said by ${name}`] }])),
    ),
  )
  const envs = AGENTS.map((agent, at) => agent.env(home, models[at]))
  // Only Codex's environment has a PATH that its program is on.
  const { open } = await start(Object.assign({}, ...envs, { PATH: envs[1].PATH }))
  const tab = await open()
  const { page } = tab
  page.setDefaultTimeout(60_000)

  for (const [at, agent] of AGENTS.entries()) {
    if (at > 0) await tab.menu('Switch agent or model…')
    await page.getByRole('radio', { name: `${agent.label} Ready` }).check()
    if (at > 0) await tab.button('Switch').click()
    await page.getByPlaceholder(`Message ${agent.label}`).waitFor()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await tab.send(`Asked of ${agent.name}`)
    const reply = page.getByText(`Said by ${agent.name}`)
    await reply.or(tab.button('Allow')).waitFor()
    if (!(await reply.isVisible())) await tab.button('Allow').click()
    await reply.waitFor()
    await tab.status('Idle')

    const first = models[at].requests.find(({ body }) => body.tools)
    const known = first.said.flatMap(({ text }) => text.match(/Asked of \w+|\w+-ran|Said by \w+/g) ?? [])
    expect(known).toEqual([...AGENTS.slice(0, at).flatMap(turnOf), `Asked of ${agent.name}`])
    await tab.button(/^Mode:/).waitFor()
  }
})
