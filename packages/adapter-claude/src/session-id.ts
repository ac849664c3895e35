import { randomUUID } from 'node:crypto'

/** Sessions that a host starts have ids that end in this, so the importer can skip them without a list. */
const HOST_MARK = '19cf1257'
const UUID_LENGTH = 36

export function newSessionId(): string {
  return randomUUID().slice(0, -HOST_MARK.length) + HOST_MARK
}

export function isHostSession(id: string | undefined): boolean {
  return id?.length === UUID_LENGTH && id.endsWith(HOST_MARK)
}
