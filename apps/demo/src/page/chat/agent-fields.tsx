import type { Snapshot } from '@inkfirst/client'
import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { about, agents, checkAgents, modeLabel } from '../lib/agents.ts'
import { useStore } from '../lib/store.ts'
import { useProjects } from '../sidebar/chats.ts'
import { Callout } from '../ui/callout.tsx'

export type Settings = Snapshot['state']['settings']

/** An empty field leaves the choice to the server or the agent. */
export interface Choice {
  agent: string
  cwd: string
  model: string
  permissionMode: string
}

export function settingsOf({
  agent,
  cwd,
  model,
  permissionMode,
}: Choice): Pick<Settings, 'cwd' | 'options'> & { agent: string } {
  const options = { model: model.trim() || undefined, permissionMode: permissionMode || undefined }
  return { agent, cwd: cwd.trim() || undefined, options }
}

export function AgentFields({ choice, onChange }: { choice: Choice; onChange: (choice: Choice) => void }): ReactNode {
  const all = useStore(agents)
  const projects = useProjects()
  useEffect(checkAgents, [])
  const { name, models, modes } = about(choice.agent)
  const problem = all.find((agent) => agent.name === choice.agent)?.problem
  const bind = (field: keyof Choice): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: choice[field],
    onChange: ({ target }) => onChange({ ...choice, [field]: target.value }),
  })
  const checkAgain = (
    <button type="button" className="button" onClick={checkAgents}>
      Check again
    </button>
  )

  return (
    <div className="agent-fields">
      <div className="agents" role="radiogroup" aria-label="Agent">
        {all.map(({ name: agent, problem }) => (
          <label key={agent} className="choice">
            <input
              type="radio"
              name="agent"
              checked={agent === choice.agent}
              onChange={() => onChange({ ...choice, agent, model: '', permissionMode: '' })}
            />
            <span>
              {about(agent).name}
              <small className={problem && 'warning'}>{problem ? 'Needs setting up' : about(agent).blurb}</small>
            </span>
          </label>
        ))}
      </div>
      {problem && (
        <Callout icon={TriangleAlert} title={`${name} can’t run yet`} role="alert" action={checkAgain}>
          {problem}
        </Callout>
      )}
      <div className="fields">
        <label className="field wide">
          Folder
          <input {...bind('cwd')} list="projects" placeholder="Where the server was started" spellCheck={false} />
          <Suggestions id="projects" values={projects} />
        </label>
        <label className="field">
          Model
          <input {...bind('model')} list="models" placeholder={models ? 'Its default' : 'None'} disabled={!models} />
          <Suggestions id="models" values={models} />
        </label>
        <label className="field">
          Permissions
          <select {...bind('permissionMode')} disabled={!modes}>
            <option value="">Its default</option>
            {Object.entries({ [choice.permissionMode]: modeLabel(choice.permissionMode), ...modes }).map(
              ([mode, label]) =>
                mode && (
                  <option key={mode} value={mode}>
                    {label}
                  </option>
                ),
            )}
          </select>
        </label>
      </div>
    </div>
  )
}

function Suggestions({ id, values = [] }: { id: string; values?: string[] }): ReactNode {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  )
}
