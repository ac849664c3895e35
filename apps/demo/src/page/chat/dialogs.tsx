import { type ReactNode, useState } from 'react'
import { draftOf } from '../composer/draft.ts'
import { client } from '../lib/client.ts'
import { go } from '../lib/route.ts'
import { AgentFields, settingsOf, type Setup } from '../options/agent-fields.tsx'
import type { Settings } from '../options/options.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { TextDialog } from '../ui/text-dialog.tsx'

interface Props {
  id: string
  onClose: () => void
}

export function RenameDialog({ id, title, onClose }: Props & { title: string }): ReactNode {
  const rename = (text: string): Promise<void> => client.update(id, { title: text.trim() })
  return (
    <TextDialog
      title="Rename chat"
      label="Title"
      action="Rename"
      initial={title}
      isOneLine
      onSubmit={rename}
      onClose={onClose}
    />
  )
}

export function GoalDialog({ id, goal, onClose }: Props & { goal: string }): ReactNode {
  return (
    <TextDialog
      title="Set a goal"
      label="Goal"
      action="Set goal"
      initial={goal}
      note="The agent keeps working until it reaches the goal, or you stop it. Leave this empty to drop the goal."
      onSubmit={(text) => client.setGoal(id, text.trim() || null)}
      onClose={onClose}
    />
  )
}

export function SwitchDialog({ id, settings, onClose }: Props & { settings: Settings }): ReactNode {
  const { agent = '', cwd = '', options = {} } = settings
  const [setup, setSetup] = useState<Setup>({ agent, cwd, options: { [agent]: options } })
  const save = async (): Promise<void> => {
    const chosen = settingsOf(setup)
    await client.update(id, { ...chosen, options: { ...chosen.options, systemPrompt: options.systemPrompt } })
  }
  return (
    <FormDialog title="Switch agent or model" action="Switch" onSubmit={save} onClose={onClose}>
      <AgentFields setup={setup} onChange={setSetup} />
      <p className="muted">The agent is given the conversation so far, and goes on from there.</p>
    </FormDialog>
  )
}

export function ClearDialog({ id, onClose }: Props): ReactNode {
  return (
    <FormDialog title="Clear this chat?" action="Clear" isDangerous onSubmit={() => client.clear(id)} onClose={onClose}>
      <p className="muted">
        The chat starts afresh, and the agent forgets it. Its lines stay in the journal, and files that the agent
        changed are not changed back.
      </p>
    </FormDialog>
  )
}

export function DeleteDialog({ id, onClose }: Props): ReactNode {
  const remove = async (): Promise<void> => {
    await client.remove(id)
    draftOf(id).clear()
    draftOf(id).unsent.set([])
    go({})
  }
  return (
    <FormDialog title="Delete this chat?" action="Delete" isDangerous onSubmit={remove} onClose={onClose}>
      <p className="muted">
        This erases its journal and takes it out of search, for good. Claude Code’s and Codex’s own files stay.
      </p>
    </FormDialog>
  )
}
