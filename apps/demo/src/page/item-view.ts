import type { Answer, Item, ItemOf, Question } from '@inkfirst/core'
import { button, el } from './dom.ts'

type Respond = (answer: Answer) => Promise<unknown>

const DELIVERY: Record<string, string> = {
  withdrawn: 'Not sent',
  rejected: 'Not sent',
  unknown: 'May not have been sent',
}

export function itemView(item: Item, respond: Respond): HTMLElement {
  const view = contentView(item, respond)
  view.classList.add(item.kind)
  view.classList.toggle('nested', item.parent !== undefined)
  return view
}

function contentView(item: Item, respond: Respond): HTMLElement {
  const images = (('attachments' in item && item.attachments) || []).map(({ type, source }) =>
    el('img', { alt: `Attached ${type}`, src: `data:${source.media_type};base64,${source.data}` }),
  )
  switch (item.kind) {
    case 'user':
    case 'command':
      return el('div', {}, item.text, ...images, el('small', {}, DELIVERY[item.delivery ?? '']))
    case 'text':
      return el('div', {}, item.text)
    case 'thinking':
      return el('details', {}, el('summary', {}, 'Thinking'), item.text)
    case 'tool': {
      const summary = el('summary', {}, `${item.name} (${item.status === 'open' ? 'no result yet' : item.status})`)
      const parts = [JSON.stringify(item.input, null, 2), item.diff, item.text].map(
        (text) => text && el('pre', {}, text),
      )
      return el('details', {}, summary, ...parts, ...images)
    }
    case 'prompt':
      return promptView(item, respond)
    case 'notice':
      return el(item.reason === 'output' ? 'pre' : 'p', { className: item.reason }, item.text)
  }
}

function promptView({ prompt, text, status, answer }: ItemOf<'prompt'>, respond: Respond): HTMLElement {
  if (status !== 'open') {
    const said = answer?.decision === 'reply' ? Object.values(answer.answers).flat().join(', ') : answer?.decision
    return el('div', {}, text, el('small', {}, said ? `Answer: ${said}` : 'Cancelled'))
  }
  const deny = button('Deny', () => respond({ decision: 'deny' }))
  if (prompt.kind === 'approval') {
    const once = button('Allow', () => respond({ decision: 'allow' }))
    const always =
      prompt.scope &&
      button(`Allow for this chat: ${prompt.scope}`, () => respond({ decision: 'allow', forChat: true }))
    return el('div', {}, text, el('pre', {}, prompt.diff ?? JSON.stringify(prompt.input, null, 2)), once, always, deny)
  }
  const form = el('form', {}, ...prompt.questions.map(questionView))
  const chosen = (id: string): string[] => (new FormData(form).getAll(id) as string[]).filter(Boolean)
  const answers = (): Record<string, string[]> => Object.fromEntries(prompt.questions.map(({ id }) => [id, chosen(id)]))
  form.append(
    button('Answer', () => respond({ decision: 'reply', answers: answers() })),
    deny,
  )
  return form
}

function questionView({ id: name, text, options, multiple }: Question): HTMLElement {
  const choices = options.map(({ label }) =>
    el('label', {}, el('input', { type: multiple ? 'checkbox' : 'radio', name, value: label }), label),
  )
  return el('div', {}, text, ...choices, el('input', { name, placeholder: 'Another answer' }))
}
