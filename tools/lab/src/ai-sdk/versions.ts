import { join } from 'node:path'
import type { TestProjectInlineConfiguration } from 'vitest/config'

/** The other versions of the AI SDK that the adapter's tests run on. The workspace has the latest 6. */
export const VERSIONS: Record<string, Record<string, string>> = {
  'ai-sdk-7': {
    ai: '7.1.21',
    '@ai-sdk/react': '4.0.192',
    '@ai-sdk/anthropic': '4.0.129',
    '@ai-sdk/google': '4.0.137',
    '@ai-sdk/openai': '4.0.145',
    '@ai-sdk/openai-compatible': '3.0.103',
  },
  // The lowest version in the adapter's peer range.
  'ai-sdk-oldest': {
    ai: '6.0.346',
    '@ai-sdk/react': '3.0.349',
    '@ai-sdk/anthropic': '^3.0.0',
    '@ai-sdk/google': '^3.0.0',
    '@ai-sdk/openai': '^3.0.0',
    '@ai-sdk/openai-compatible': '^2.0.0',
  },
}

export function folderOf(project: string): string {
  return join(import.meta.dirname, '../../../../.cache', project)
}

/** The adapter's tests, with each import of these packages, in its source too, taken from the project's own folder. */
export function aiSdkProject(name: string): TestProjectInlineConfiguration {
  const isOwn = (id: string): boolean => /^(ai|react|react-dom|@ai-sdk\/[^/]+|@testing-library\/react)(\/|$)/.test(id)
  const importer = join(folderOf(name), 'package.json')
  return {
    extends: true,
    plugins: [
      {
        name,
        enforce: 'pre',
        resolveId(id) {
          return isOwn(id) ? this.resolve(id, importer) : undefined
        },
      },
    ],
    test: {
      name,
      include: ['packages/adapter-ai-sdk/test/*.test.ts', `packages/adapter-ai-sdk/test/${name}/*.test.ts`],
      globalSetup: 'tools/lab/src/ai-sdk/global-setup.ts',
    },
  }
}
