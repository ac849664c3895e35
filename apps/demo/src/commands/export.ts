import type { Host } from '@inkfirst/host'
import { FORMATS } from '../formats.ts'
import { print } from '../terminal.ts'

export async function exportChat(host: Host, id: string, format: keyof typeof FORMATS): Promise<void> {
  await print(FORMATS[format](await host.export(id)))
}
