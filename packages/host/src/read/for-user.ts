import type { ChatEntry, ChatState, RateLimit, Snapshot, Update } from '@inkfirst/core'
import type { Settings } from '@inkfirst/core/internal'
import type { Allowed } from '../allowed.ts'
import type { HostEvent } from './events.ts'

/**
 * Hides from an end user what the app set and they can't: a chat's folder, which is one of the server's paths, and its
 * system prompt. The path of an imported file goes too. With no `allowed`, the caller is the app, and sees everything.
 */
export class ForUser {
  constructor(private readonly allowed: Allowed | undefined) {}

  summary = <T extends { cwd?: string }>(summary: T): T =>
    this.#hidesFolder ? { ...summary, cwd: undefined } : summary

  snapshot = (snapshot: Snapshot): Snapshot =>
    this.allowed ? { ...snapshot, state: this.#state(snapshot.state) } : snapshot

  entry = (entry: ChatEntry): ChatEntry => {
    if (!this.allowed) return entry
    if (entry.type === 'settings') return this.#settings(entry)
    if (entry.type === 'rate_limits') return { ...entry, limits: entry.limits.map(withoutUse) }
    if (entry.type === 'source') return { ...entry, path: '' }
    return entry.type === 'segment_sealed' ? { ...entry, state: this.#state(Object(entry.state) as ChatState) } : entry
  }

  /** An update with nothing to hide stays the object that all followers share, so that it is encoded once. */
  update = (update: Update & { type: 'entries' }): Update => {
    if (!this.allowed) return update
    const entries = update.entries.map(this.entry)
    return entries.every((entry, index) => entry === update.entries[index]) ? update : { ...update, entries }
  }

  event = (event: HostEvent): HostEvent => ('chat' in event ? { ...event, chat: this.summary(event.chat) } : event)

  get #hidesFolder(): boolean {
    return this.allowed !== undefined && !this.allowed.cwd
  }

  #settings<T extends Settings>(settings: T): T {
    const options = this.allowed?.systemPrompt
      ? settings.options
      : settings.options && { ...settings.options, systemPrompt: undefined }
    return { ...this.summary(settings), options }
  }

  #state(state: ChatState): ChatState {
    return {
      ...state,
      settings: this.#settings(state.settings ?? {}),
      rateLimits: state.rateLimits?.map(withoutUse),
      source: state.source && { ...state.source, path: '' },
    }
  }
}

/** A user may know that a limit holds them up, and until when, but not how much of it the app's other users have spent. */
function withoutUse({ id, label, isReached, resetsAt }: RateLimit): RateLimit {
  return { id, label, isReached, resetsAt: isReached ? resetsAt : undefined }
}
