import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { answers } from './start-server.ts'

/** How other processes find a folder's server. The pid tells it from a later server that got the same port. */
export interface Address {
  url: string
  pid: number
  tenant: string
}

const fileIn = (folder: string): string => join(folder, 'server.json')

export function writeAddress(folder: string, address: Address): Promise<void> {
  return writeFile(fileIn(folder), JSON.stringify(address), { mode: 0o600 })
}

export async function readAddress(folder: string): Promise<Address> {
  return JSON.parse(await readFile(fileIn(folder), 'utf8')) as Address
}

/** The URL of the folder's server, if that lives and answers. */
export async function livingUrl(folder: string, signal: AbortSignal): Promise<string | undefined> {
  try {
    const { url, pid } = await readAddress(folder)
    process.kill(pid, 0)
    return (await answers(url, signal)) ? url : undefined
  } catch {
    return undefined
  }
}
