import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import ts from 'typescript'
import { expect, it } from 'vitest'

const WRITES = {
  good: `queue.write((count) => [{ type: 'note', count }])`,
  async: `queue.write(async (count) => [{ type: 'note', count }])`,
  promise: `queue.write(() => Promise.resolve([]))`,
  nothing: `queue.write(() => {})`,
  foreign: `queue.write((count) => [{ type: 'other', count }])`,
}

it('compiles only a write whose body is synchronous and returns events of the log', () => {
  const fixture = join(scratch(), 'fixture.ts')
  const prelude = [
    `import { createQueue, type LogWriter } from ${JSON.stringify(join(import.meta.dirname, '../src/index.ts'))}`,
    `declare const log: LogWriter<{ type: 'note'; count: number }>`,
    `const queue = createQueue({ log, state: 0, reduce: (count) => count + 1 })`,
  ]
  writeFileSync(fixture, [...prelude, ...Object.values(WRITES)].join('\n'))
  const root = join(import.meta.dirname, '../../..')
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), (path) => ts.sys.readFile(path))
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, types: [], lib: ['ES2023'] }, root)
  const program = ts.createProgram([fixture], { ...options, baseUrl: root })
  const source = program.getSourceFile(fixture)!

  const refused = ts
    .getPreEmitDiagnostics(program, source)
    .map(
      ({ start, messageText }) =>
        Object.keys(WRITES)[source.getLineAndCharacterOfPosition(start ?? 0).line - prelude.length] ?? messageText,
    )
  expect(refused).toEqual(['async', 'promise', 'nothing', 'foreign'])
})
