import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['{packages,apps,tools}/*/{src,test}/**/*.test.ts', 'examples/test/*.test.ts'],
          exclude: ['**/{browser,install,live}/**'],
          globalSetup: 'tools/lab/src/global-setup.ts',
        },
      },
      {
        extends: true,
        // Each poll is a round trip to the browser.
        test: {
          name: 'browser',
          include: ['{apps/demo,examples}/test/browser/*.test.ts'],
          expect: { poll: { interval: 50 } },
        },
      },
      {
        extends: true,
        // These download packages, and may compile SQLite.
        test: {
          name: 'install',
          include: ['tools/lab/test/install/*.test.ts'],
          globalSetup: 'tools/lab/src/global-setup.ts',
          testTimeout: 20 * 60_000,
          hookTimeout: 20 * 60_000,
        },
      },
      {
        extends: true,
        // These need keys, and wait for real models.
        test: {
          name: 'live',
          include: ['apps/demo/test/live/*.test.ts'],
          testTimeout: 15 * 60_000,
          expect: { poll: { timeout: 3 * 60_000 } },
        },
      },
    ],
    // Many tests start real programs. This only catches a hang: no test measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
    restoreMocks: true,
  },
})
