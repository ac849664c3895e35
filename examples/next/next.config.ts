import type { NextConfig } from 'next'

const config: NextConfig = {
  output: 'standalone',
  // A standalone build needs this line for the file store's native lock.
  serverExternalPackages: ['@inkfirst/jsonl-store'],
  // Inside Inkfirst's checkout, Next.js would take the checkout for the app's root.
  outputFileTracingRoot: import.meta.dirname,
}

export default config
