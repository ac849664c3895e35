import { type ChatAddToolApproveResponseFunction, type DynamicToolUIPart, getToolName, type ToolUIPart } from 'ai'
import { Fragment, type ReactNode, useActionState } from 'react'
import styles from './tool-call.module.css'

interface Props {
  part: ToolUIPart | DynamicToolUIPart
  onAnswer: ChatAddToolApproveResponseFunction
}

const STATES: Record<ToolUIPart['state'], string> = {
  'input-streaming': 'Preparing',
  'input-available': 'Running',
  'approval-requested': 'Needs your approval',
  'approval-responded': 'Answered',
  'output-available': 'Done',
  'output-denied': 'Denied',
  'output-error': 'Failed',
}

export function ToolCall({ part, onAnswer }: Props): ReactNode {
  const name = getToolName(part)
  const input = Object.entries(part.input ?? {})
  return (
    <section className={styles.call} data-state={part.state} aria-label={name}>
      <header>
        <strong>{name}</strong>
        <span className="muted">{STATES[part.state]}</span>
      </header>
      {input.length > 0 && (
        <dl>
          {input.map(([field, value]) => (
            <Fragment key={field}>
              <dt>{field}</dt>
              <dd>{typeof value === 'string' ? value : JSON.stringify(value)}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {part.state === 'output-error' && <p className="error">{part.errorText}</p>}
      {part.state === 'approval-requested' && <Approval id={part.approval.id} onAnswer={onAnswer} />}
    </section>
  )
}

function Approval({ id, onAnswer }: Pick<Props, 'onAnswer'> & { id: string }): ReactNode {
  const [failure, answer, isAnswering] = useActionState(async (_: string, form: FormData) => {
    try {
      await onAnswer({ id, approved: form.has('allow') })
      return ''
    } catch (error) {
      return (error as Error).message
    }
  }, '')
  return (
    <form action={answer}>
      <button name="allow" className="primary" disabled={isAnswering}>
        Allow
      </button>
      <button disabled={isAnswering}>Deny</button>
      {failure && (
        <p role="alert" className="error">
          {failure}
        </p>
      )}
    </form>
  )
}
