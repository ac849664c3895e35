import { defineConfig } from 'vite'

export default defineConfig({
  root: 'src/page',
  logLevel: 'warn',
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    // The page's CSP allows no inline font.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
})
