import { errorInfo } from '@inkfirst/core'

type Tags = HTMLElementTagNameMap

/** A string child is always a text node, so nothing that an agent says is read as HTML. */
export function el<K extends keyof Tags>(
  tag: K,
  props: Partial<Tags[K]>,
  ...children: (Node | string | false | undefined)[]
): Tags[K] {
  const element = Object.assign(document.createElement(tag), props)
  element.append(...children.filter((child): child is Node | string => Boolean(child)))
  return element
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T
}

export function showError(error?: unknown): void {
  byId('error').hidden = !error
  byId('error').textContent = error ? errorInfo(error).message : ''
}

/** An event handler that shows its failure. */
export function handler(work: () => Promise<unknown>): (event?: Event) => void {
  return (event) => {
    event?.preventDefault()
    work().catch(showError)
  }
}

export function button(label: string, work: () => Promise<unknown>): HTMLButtonElement {
  return el('button', { type: 'button', onclick: handler(work) }, label)
}
