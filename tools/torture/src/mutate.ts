import { readFile } from 'node:fs/promises'
import type { Plugin } from 'esbuild'

/** A fault that is put into a bundle on purpose, to show that the torture finds it. */
export interface Mutant {
  file: string
  find: string
  put: string
}

export function mutate(mutants: Mutant[]): Plugin {
  return {
    name: 'mutate',
    setup(bundler) {
      const unapplied = new Set(mutants)
      for (const file of new Set(mutants.map((mutant) => mutant.file)))
        bundler.onLoad({ filter: new RegExp(`${file}$`) }, async ({ path }) => {
          let contents = await readFile(path, 'utf8')
          for (const mutant of mutants.filter((mutant) => mutant.file === file)) {
            if (contents.includes(mutant.find)) unapplied.delete(mutant)
            contents = contents.replace(mutant.find, () => mutant.put)
          }
          return { contents, loader: 'ts' }
        })
      bundler.onEnd(() => ({
        errors: [...unapplied].map(({ file, find }) => ({
          text: `${file} no longer has "${find}". Update mutants.ts`,
        })),
      }))
    },
  }
}
