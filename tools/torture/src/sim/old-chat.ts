import type { Importer, ImportEvent } from '@inkfirst/core'
import type { Loop } from './loop.ts'

export const OLD = 'old'

/** A provider with one chat, which can grow. */
export class OldChat implements Importer {
  readonly agent = 'random'
  turns = 1

  constructor(private readonly loop: Loop) {}

  /** What a whole import shows. */
  get texts(): string[] {
    return Array.from({ length: this.turns }, (_, turn) => [`question ${turn}`, `reply ${turn}`]).flat()
  }

  list: Importer['list'] = async () => [{ id: OLD, path: '/old', modified: 0 }]
  describe: Importer['describe'] = async () => ({ title: 'Old', unlisted: false })
  version: Importer['version'] = async () => String(this.turns)

  async *read(_path: string, from = '0'): AsyncGenerator<ImportEvent> {
    const { turns } = this
    for (let turn = Number(from); turn < turns; turn++) {
      await this.loop.sleep(1)
      yield { type: 'user', content: [{ type: 'text', text: `question ${turn}` }] }
      yield { type: 'text', text: `reply ${turn}` }
    }
    yield { type: 'position', position: String(turns) }
  }
}
