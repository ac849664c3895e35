import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const FOLDER = new URL('../peers/', import.meta.url)

/** The little of each peer's API that is used. Their own types are not installed with the workspace. */
interface Peers {
  FileBackedStreamStore: new (options: { dataDir: string; maxFileHandles: number }) => StreamStore
  DurableStreamTestServer: new (options: object) => { store: StreamStore; start(): Promise<string> }
  SessionManager: Record<'create' | 'open', (path: string, folder?: string) => PiSession>
  openPiDurable(
    folder: string,
  ): Promise<{ chat(): Promise<(event: object) => Promise<unknown>>; close(): Promise<void> }>
}

interface StreamStore {
  create(path: string, options: { contentType: string }): Promise<unknown>
  append(path: string, data: Uint8Array): Promise<unknown>
  close(): Promise<void>
}

interface PiSession {
  appendMessage(message: object): string
  appendCustomEntry(type: string, data: object): string
  getBranch(): object[]
  getSessionFile(): string
}

/** Installs them on first use. */
export async function loadPeers(): Promise<Peers> {
  if (!existsSync(new URL('node_modules/.package-lock.json', FOLDER))) {
    execFileSync('npm', ['ci', '--ignore-scripts', '--loglevel=error'], {
      cwd: fileURLToPath(FOLDER),
      stdio: 'inherit',
    })
  }
  return (await import(new URL('index.js', FOLDER).href)) as Peers
}
