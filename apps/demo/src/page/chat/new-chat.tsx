import type { Content } from '@inkfirst/client'
import { type ReactNode, useState } from 'react'
import { Composer } from '../composer/composer.tsx'
import { draftOf } from '../composer/draft.ts'
import { useAgent, useAgentName } from '../lib/agents.ts'
import { client, messageOf } from '../lib/client.ts'
import { go } from '../lib/route.ts'
import { saved, useStore } from '../lib/store.ts'
import { AgentFields, settingsOf, type Setup } from '../options/agent-fields.tsx'
import { DrawerButton } from '../ui/buttons.tsx'

const DEMOS = {
  'Take the tour': 'Show me around',
  'A long reply to stop': '/count 2000 20',
  'A plan to steer': '/plan',
  'A question': '/question',
  'A subagent': '/subagent',
}

/** A new chat's first message, which the chat's own view sends. */
export const firstMessages = new Map<string, Content>()

const lastSetup = saved<Setup>('setup', { agent: 'demo', cwd: '', options: {} })

export function NewChat(): ReactNode {
  const setup = useStore(lastSetup)
  const [agent, name] = [useAgent(setup.agent), useAgentName(setup.agent)]
  const [starting, setStarting] = useState<AbortController>()
  const [problem, setProblem] = useState('')
  const draft = draftOf()

  const start = async (content: Content, onStarted?: () => void): Promise<void> => {
    if (starting) return
    const stop = new AbortController()
    setStarting(stop)
    try {
      const { id } = await client.create(settingsOf(setup))
      if (stop.signal.aborted) return await client.remove(id)
      firstMessages.set(id, content)
      onStarted?.()
      go({ chat: id })
    } catch (error) {
      setProblem(messageOf(error))
      setStarting(undefined)
    }
  }
  const stop = (): void => {
    starting?.abort()
    setStarting(undefined)
  }

  return (
    <main className="chat">
      <header className="chat-header bare">
        <DrawerButton />
      </header>
      <div className="start">
        <h1>What shall we work on?</h1>
        <p className="muted">Every word is in the chat’s journal before you see it.</p>
        <AgentFields setup={setup} onChange={lastSetup.set} />
        {problem && (
          <p className="problem" role="alert">
            {problem}
          </p>
        )}
        <Composer
          draft={draft}
          placeholder={`Message ${name}`}
          commands={agent?.commands}
          canStop={starting !== undefined}
          onSend={(content) => void start(content, () => draft.clear(content))}
          onStop={stop}
        />
        <div className="buttons suggestions">
          {setup.agent === 'demo' &&
            Object.entries(DEMOS).map(([label, text]) => (
              <button key={label} className="button" onClick={() => void start([{ type: 'text', text }])}>
                {label}
              </button>
            ))}
        </div>
      </div>
    </main>
  )
}
