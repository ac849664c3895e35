import { randomUUID } from 'node:crypto'
import { type Proxy, startProxy } from '../../../lab/src/postgres/index.ts'
import type { Database } from './database.ts'
import type { Heard } from './host/reports.ts'
import { HostProcess } from './host-process.ts'

export const LEASE_MS = 1000
export const HOSTS = 3
const SPARES = 2

/** A place for one host, with its own link to the database. */
export interface Slot {
  host: HostProcess
  link?: Proxy
}

/** Three hosts on one store, and the spare processes that replace them. */
export class Cluster {
  readonly slots: Slot[] = []
  /** All that the hosts have reported, until someone takes it. */
  readonly heard: Heard[] = []
  readonly #processes: HostProcess[] = []
  readonly #spares: HostProcess[] = []
  readonly #token = randomUUID()

  constructor(
    private readonly bundle: string,
    private readonly folder: string,
    readonly database?: Database,
  ) {}

  /** Where the store is, by no host's link. */
  get place(): string {
    return this.database?.url ?? this.folder
  }

  /** The hosts that a load balancer would try, frozen and draining ones too. */
  get hosts(): HostProcess[] {
    return this.#processes.filter((host) => host.isListening)
  }

  async start(): Promise<void> {
    while (this.slots.length < HOSTS)
      this.slots.push({ link: this.database && (await startProxy(this.database.url)), host: this.#takeSpare() })
    await Promise.all(this.slots.map((slot) => this.#serve(slot)))
  }

  /** Puts a new host in the slot. The old one is the caller's to end. */
  replace(slot: Slot): Promise<void> {
    slot.host = this.#takeSpare()
    return this.#serve(slot)
  }

  check(): void {
    for (const host of this.#processes) host.check()
  }

  async stop(): Promise<void> {
    await Promise.all(this.#processes.map((host) => host.kill()))
    for (const { link } of this.slots) await link?.stop()
    await this.database?.stop()
  }

  #serve(slot: Slot): Promise<void> {
    return slot.host.serve(this.slots.indexOf(slot), {
      place: slot.link?.url ?? this.folder,
      leaseMs: LEASE_MS,
      token: this.#token,
    })
  }

  #takeSpare(): HostProcess {
    while (this.#spares.length <= SPARES) {
      const host = new HostProcess(`host ${this.#processes.length + 1}`, this.bundle, (heard) => this.heard.push(heard))
      this.#processes.push(host)
      this.#spares.push(host)
    }
    return this.#spares.shift()!
  }
}
