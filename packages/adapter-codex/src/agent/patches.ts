import { maybeText } from '@inkfirst/adapter-kit'
import type { Preview } from '@inkfirst/adapter-kit/approvals'
import type { AgentEventOf } from '@inkfirst/core'
import { z } from 'zod'
import type { PatchedFile } from '../diff.ts'
import { Item } from '../translator/messages.ts'
import type { Incoming } from './connection.ts'
import { appliedDiff, mayOverwrite } from './overwritten.ts'
import { previewPatch } from './patch-preview.ts'

const Params = z
  .object({ threadId: z.string().catch(''), diff: maybeText, item: z.unknown().optional() })
  .catch({ threadId: '' })

interface Patch {
  files: PatchedFile[]
  /** The diff against the files on disk, once that is known. */
  diff?: string
}

/** Follows the patches of every thread, to describe each before it runs and to give its result a true diff. */
export class Patches {
  readonly #patches = new Map<string, Patch>()
  /** By thread, the diff of its turn so far. */
  readonly #turnDiffs = new Map<string, string>()
  /** By thread, the end of a patch that waits for the turn's diff, which is the next message. */
  readonly #held = new Map<string, { message: Incoming; patch: Patch }>()

  constructor(private readonly cwd: string) {}

  /** Call it with every message. It returns those that are to be handled now, in order. */
  receive(message: Incoming): Incoming[] {
    const { method } = message
    if (this.#held.size === 0 && !/^(turn\/|item\/(started|completed))/.test(method)) return [message]
    const { threadId, diff, item } = Params.parse(message.params)
    const turnDiff = method === 'turn/diff/updated' ? diff : undefined
    const released = this.#release(threadId, turnDiff)
    if (turnDiff !== undefined) this.#turnDiffs.set(threadId, turnDiff)
    if (method === 'turn/completed') this.#turnDiffs.delete(threadId)

    const change = Item.safeParse(item).data
    if (change?.type !== 'fileChange') return [...released, message]
    const patch = { ...this.#patches.get(change.id), files: change.changes }
    this.#patches.set(change.id, patch)
    const ranUnasked = method === 'item/completed' && change.status === 'completed' && patch.diff === undefined
    if (!ranUnasked || !patch.files.some(mayOverwrite)) return [...released, message]
    this.#held.set(threadId, { message, patch })
    return released
  }

  /** Returns `undefined` if Codex has not announced this patch. */
  preview(itemId: string): (Preview & { paths: string[] }) | undefined {
    const patch = this.#patches.get(itemId)
    if (!patch?.files.length) return undefined
    const preview = previewPatch(patch.files, this.cwd)
    patch.diff = preview.diff
    return { ...preview, paths: patch.files.flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : path)) }
  }

  /** Forgets a patch that is over, and gives its result the true diff. */
  finish(result: AgentEventOf<'tool_result'>): AgentEventOf<'tool_result'> {
    const diff = this.#patches.get(result.key)?.diff
    this.#patches.delete(result.key)
    return diff && result.diff ? { ...result, diff } : result
  }

  #release(threadId: string, turnDiff: string | undefined): Incoming[] {
    const held = this.#held.get(threadId)
    if (!held) return []
    this.#held.delete(threadId)
    held.patch.diff = appliedDiff(held.patch.files, {
      before: this.#turnDiffs.get(threadId) ?? '',
      after: turnDiff ?? '',
    })
    return [held.message]
  }
}
