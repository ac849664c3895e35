import {
  client,
  type ClientApp,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionNotification,
  type SessionUpdate,
} from '@agentclientprotocol/sdk'
import { Progress, type Translated, waitAtMost } from '@inkfirst/adapter-kit'
import type { Translator } from '../translator/translator.ts'
import { Commands } from './commands.ts'
import type { Knowledge } from './knowledge.ts'
import type { Launcher } from './launcher.ts'
import type { Opened } from './open-session.ts'
import { CANCELLED, Prompts } from './prompts.ts'

/** How long an approval waits for the update that has its call's input. */
const INPUT_MS = 1000

/** A session of the program's, and what it is saying. */
export interface Live extends Opened {
  translator: Translator
}

/** Takes all that a program sends unasked. */
export class Inbox {
  readonly app: ClientApp
  readonly commands: Commands
  readonly prompts: Prompts
  /** It is set once a session is open, so the replay of one that is being loaded goes nowhere. */
  live?: Live
  /** Present while a prompt runs. It is called before anything that shows that the program has the prompt. */
  onSign?: () => void
  /** After a Stop, no request is put to the user. */
  isStopping = false
  readonly #progress = new Progress()

  constructor(
    private readonly launcher: Launcher,
    private readonly knowledge: Knowledge,
    private readonly cwd: string,
    private readonly emit: (events: Translated[]) => void,
  ) {
    this.commands = new Commands(launcher)
    this.prompts = new Prompts(launcher, cwd, (events) => this.#show(events))
    this.app = client({ name: 'inkfirst' })
      .onNotification('session/update', ({ params }) => this.#receive(params))
      .onRequest('session/request_permission', ({ params, signal }) => this.#approve(params, signal))
      .onRequest('elicitation/create', ({ params, signal }) =>
        this.#canAsk ? this.prompts.elicit(params, signal) : { action: 'cancel' },
      )
  }

  get #canAsk(): boolean {
    return this.onSign !== undefined && !this.isStopping
  }

  #receive({ sessionId, update: given }: SessionNotification): void {
    if (given.sessionUpdate === 'available_commands_update')
      return this.knowledge.noteCommands(this.cwd, this.commands.take(given.availableCommands))
    const { live } = this
    const update = live?.id === sessionId && this.#withTrueMode(given, live)
    if (!live || !update) return
    this.emit(live.settings.follow(update))
    if (!this.onSign) return
    if (update.sessionUpdate === 'usage_update') this.knowledge.noteWindow(live.settings.inForce.model, update.size)
    const events = live.translator.translate(update)
    for (const event of events) if (event.type === 'tool_result') this.prompts.cancel(event.key)
    this.#show(events)
    this.#progress.notify()
  }

  /** A model could write the words that announce a mode, so they count only while a tool runs and the model is silent. */
  #withTrueMode(update: SessionUpdate, { settings, translator }: Live): SessionUpdate | undefined {
    const mode = this.launcher.profile.announcedMode?.(update)
    if (mode === undefined) return update
    if (mode === settings.asked) return undefined
    return translator.calls.isAnyOpen ? { sessionUpdate: 'current_mode_update', currentModeId: mode } : update
  }

  async #approve(request: RequestPermissionRequest, signal: AbortSignal): Promise<RequestPermissionResponse> {
    const { live } = this
    if (live && this.launcher.profile.asksWhileRunning) await this.#untilRunning(live, request.toolCall.toolCallId)
    // The program decided to ask before plan mode reached it.
    if (live?.settings.asked === 'plan') return CANCELLED
    return live && this.#canAsk ? this.prompts.approve(request, live.translator, signal) : CANCELLED
  }

  async #untilRunning({ translator }: Live, id: string): Promise<void> {
    const end = Date.now() + INPUT_MS
    while (translator.calls.find(id)?.status !== 'in_progress' && Date.now() < end)
      await waitAtMost(end - Date.now(), this.#progress.next())
  }

  #show(events: Translated[]): void {
    if (events.some(({ type }) => type !== 'hint')) this.onSign?.()
    this.emit(events)
  }
}
