import type { ErrorInfo, Hit } from '@inkfirst/core'
import type { AgentInfo, ChatList } from '@inkfirst/host'
import { api, chatPath, takeToken } from './api.ts'
import { ChatView } from './chat-view.ts'
import { byId, el, handler, showError } from './dom.ts'

const CHATS_PER_PAGE = 50
const create = byId<HTMLFormElement>('create')
const composer = byId<HTMLFormElement>('composer')
const textarea = composer.querySelector('textarea')!
let chat: ChatView | undefined
let listed = CHATS_PER_PAGE
/** Sending the same text again after an error keeps its id, so it can't run twice. */
let draft = { id: '', text: '' }

async function listHits(q: string): Promise<void> {
  const { hits, problem = '' } = await api<{ hits: Hit[]; problem?: string }>(
    `/search?${new URLSearchParams({ q }).toString()}`,
  )
  const rows = hits.map(({ chat: id, snippet }) => el('li', {}, el('a', { href: linkTo(id), title: snippet }, snippet)))
  byId('chats').replaceChildren(...(rows.length ? rows : [el('li', {}, 'Nothing was found.')]))
  byId('search-problem').textContent = problem
  byId('more').hidden = true
}

function linkTo(id: string): string {
  return `#${new URLSearchParams({ chat: id }).toString()}`
}

async function listChats(): Promise<void> {
  const query = byId('search').querySelector('input')!.value.trim()
  if (query) return listHits(query)
  const { chats, next } = await api<ChatList>(`/chats?limit=${listed}`)
  const rows = chats.map(({ id, title, agent, status, old }) => {
    const link = { href: linkTo(id), ariaCurrent: String(id === chat?.id) }
    return el('li', {}, el('a', link, title, el('small', {}, `${agent ?? ''} · ${old ? 'not yet imported' : status}`)))
  })
  byId('chats').replaceChildren(...rows)
  byId('more').hidden = !next
}

async function listAgents(): Promise<void> {
  const { agents } = await api<{ agents: AgentInfo[] }>('/agents')
  create
    .querySelector('select')!
    .replaceChildren(...agents.map(({ name, label }) => el('option', { value: name }, label)))
  const { mirrors } = await api<{ mirrors: Record<string, { error?: ErrorInfo }> }>('/mirrors')
  const problems = [
    ...agents.map(({ problem }) => problem),
    ...Object.values(mirrors).map(({ error }) => error?.message),
  ]
  byId('problems').replaceChildren(...problems.flatMap((problem) => (problem ? el('p', {}, problem) : [])))
}

function openChat(): void {
  const id = new URLSearchParams(location.hash.slice(1)).get('chat')
  if (!id || id === chat?.id) return
  chat?.pause()
  chat = new ChatView(id, handler(listChats))
  void chat.follow()
  textarea.focus()
}

async function newChat(): Promise<string> {
  const fields = new FormData(create)
  const { id } = await api<{ id: string }>('/chats', {
    agent: fields.get('agent') ?? 'demo',
    cwd: fields.get('cwd') || undefined,
  })
  location.hash = linkTo(id)
  openChat()
  return id
}

async function send(): Promise<void> {
  const text = textarea.value
  if (!text.trim()) return
  if (draft.text !== text) draft = { id: crypto.randomUUID(), text }
  const message = draft
  await api(`${chatPath(chat?.id ?? (await newChat()))}/messages`, message)
  if (textarea.value === text) textarea.value = ''
  draft = { id: '', text: '' }
  showError()
}

function start(): void {
  takeToken()
  openChat()
  handler(() => Promise.all([listChats(), listAgents()]))()
}

const stop = handler(async () => chat && api(`${chatPath(chat.id)}/stop`, {}))
create.onsubmit = handler(newChat)
byId('search').onsubmit = handler(listChats)
composer.onsubmit = handler(send)
byId('stop').onclick = stop
byId('older').onclick = handler(async () => chat?.showOlder())
byId('more').onclick = handler(() => {
  listed += CHATS_PER_PAGE
  return listChats()
})
textarea.onkeydown = (event) => {
  if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) handler(send)(event)
}
addEventListener('keydown', (event) => event.key === 'Escape' && stop())
addEventListener('hashchange', () => (location.hash.includes('token=') ? start() : openChat()))
// A browser has six connections for a host, so a hidden tab gives its own back.
addEventListener('visibilitychange', () => (document.hidden ? chat?.pause() : void chat?.follow()))
start()
