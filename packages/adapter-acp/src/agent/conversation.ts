import type { ContentBlock } from '@agentclientprotocol/sdk'
import { nextRetry, refusalHint, type Translated } from '@inkfirst/adapter-kit'
import {
  type AgentContext,
  type Content,
  fitMessage,
  type HistoryMessage,
  type HistoryOptions,
  type ModelLimits,
  textContent,
  textOf,
} from '@inkfirst/core'
import type { AcpOptions } from '../options.ts'
import { Translator } from '../translator/translator.ts'
import { isCommandAmong } from './commands.ts'
import { failureOf } from './failure.ts'
import type { Peer } from './handshake.ts'
import type { Inbox, Live } from './inbox.ts'
import type { Knowledge } from './knowledge.ts'
import { newSession, resumeSession, resumeToken, type Setup, takesSystemPrompt } from './open-session.ts'
import { type Outcome, outcomeOf } from './outcome.ts'
import { blocksOf, briefingBlocks, messageBlocks } from './prompt-blocks.ts'

const GO_ON = textContent('Go on from the end of that record, and answer its last message from the user.')

export interface ConversationParts {
  peer: Peer
  inbox: Inbox
  knowledge: Knowledge
  context: AgentContext
  /** As they are now. */
  options: () => AcpOptions
  emit: (events: Translated[]) => void
}

/** A chat's turns in one run of a program. It opens the program's session, and another if the model refuses that one. */
export class Conversation {
  #live!: Live
  /** The session has not been told what came before. */
  #isNew = false
  #applying: Promise<unknown> = Promise.resolve()

  constructor(private readonly parts: ConversationParts) {}

  /** Lets a later start go on with the session. It is absent if the session lacks part of the chat. */
  get resume(): string | undefined {
    return this.#isNew ? undefined : resumeToken(this.#live, this.#setup, this.#live.translator.meter.costUsd)
  }

  get #setup(): Setup {
    return { ...this.parts.options(), cwd: this.parts.context.cwd }
  }

  get #limits(): ModelLimits {
    const { peer, knowledge, options } = this.parts
    const window = knowledge.windowOf(this.#live.settings.inForce.model)
    const takesImages = peer.agentCapabilities.promptCapabilities?.image
    return { window, ...options().limits, ...(!takesImages && { images: 0 }), pdfPages: 0 }
  }

  async open(resume?: string): Promise<void> {
    const { peer, inbox, emit } = this.parts
    inbox.live = undefined
    const resumed = resume === undefined ? undefined : await resumeSession(peer, this.#setup, resume)
    const opened = resumed ?? (await newSession(peer, this.#setup))
    // Deleting the chat erases only the sessions that its journal names, so the name goes there before any text is sent.
    if (!resumed) emit([{ type: 'session', id: opened.id }])
    this.#isNew = !resumed
    inbox.live = this.#live = { ...opened, translator: new Translator(peer.launcher.profile, opened.costUsd) }
    await this.applyOptions()
  }

  /** Puts the latest options in force, after any that are being applied. While a session opens, that does it. */
  applyOptions(): Promise<void> {
    const { inbox, options, emit } = this.parts
    const applied = this.#applying.then(async () => {
      const settings = inbox.live?.settings
      await settings?.apply(options())
      if (settings) emit([{ type: 'in_force', ...settings.inForce }])
    })
    this.#applying = applied.catch(() => {})
    return applied
  }

  /** Runs a turn. `onSign` is called whenever the program shows that it has the message. */
  async turn(message: Content, onSign: () => void): Promise<Outcome> {
    const { inbox, emit } = this.parts
    const text = textOf(message)
    const isCommand = text.trimStart().startsWith('/') && isCommandAmong(await inbox.commands.list(), text)
    const { content, notice } = fitMessage(message, this.#limits)
    if (notice) emit([{ type: 'notice', text: notice }])
    // A command must be the whole prompt, so a new session gets the history with its next message.
    if (isCommand) return this.#prompt(blocksOf(content), onSign)

    let end = await this.#say(this.#isNew ? await this.#history() : [], content, onSign)
    let sent: HistoryMessage[] | undefined
    for (let tries = 0; !inbox.isStopping; tries++) {
      const refusal = nextRetry(end.refusal, tries, sent)
      if (!refusal) break
      emit([{ type: 'hint', text: refusalHint(refusal) }])
      await this.open()
      // This history holds all that the turn has done, so nothing runs twice.
      sent = await this.#history({ refusal, withTurn: true })
      end = await this.#say(sent, GO_ON, onSign)
    }
    return end
  }

  #history(more?: HistoryOptions): Promise<HistoryMessage[]> {
    return this.parts.context.history({ limits: this.#limits, model: this.#live.settings.inForce.model, ...more })
  }

  #say(history: HistoryMessage[], content: Content, onSign: () => void): Promise<Outcome> {
    const { peer, options } = this.parts
    const instructions = this.#isNew && !takesSystemPrompt(peer) ? options().systemPrompt : undefined
    this.#isNew = false
    return this.#prompt([...briefingBlocks(history, instructions), ...messageBlocks(content)], onSign)
  }

  /** Sends a prompt, and then the reasons for any denials, until the program is done. */
  async #prompt(prompt: ContentBlock[], onSign: () => void): Promise<Outcome> {
    const { inbox, emit } = this.parts
    const end = await this.#request(prompt, onSign)
    const reasons = inbox.prompts.reasons.splice(0)
    if (end.outcome !== 'done' || reasons.length === 0 || inbox.isStopping) return end
    const content = textContent(reasons.map((reason) => `A tool call was denied for this reason: ${reason}`).join('\n'))
    emit([{ type: 'context', content }])
    return this.#prompt(blocksOf(content), onSign)
  }

  async #request(prompt: ContentBlock[], onSign: () => void): Promise<Outcome> {
    const { peer, inbox, emit } = this.parts
    const { id: sessionId, translator, settings } = this.#live
    await this.#applying
    if (inbox.isStopping) return { outcome: 'interrupted' }
    let isSilent = true
    inbox.onSign = () => {
      isSilent = false
      onSign()
    }
    const { reply, end: given } = await peer.connection.request('session/prompt', { sessionId, prompt }).then(
      (result) => ({ reply: result, end: outcomeOf(result, peer.launcher.label, isSilent) }),
      (error: unknown) => ({
        reply: undefined,
        end: { outcome: 'error', ...failureOf(error, peer) } satisfies Outcome,
      }),
    )
    const end: Outcome = inbox.isStopping ? { outcome: 'interrupted' } : given
    inbox.onSign = undefined
    inbox.prompts.cancel()
    if (end.outcome === 'done') onSign()
    emit([
      ...translator.end({ isCut: end.outcome !== 'done' }),
      ...translator.meter.read(reply, settings.inForce.model),
    ])
    return end
  }
}
