import { execSync } from 'node:child_process'

// npm runs this when it installs from a git URL. pnpm runs it too, in the very install that the build starts.
if (!process.env.npm_config_user_agent?.startsWith('pnpm/'))
  execSync('npx -y pnpm@10.34.11 run build:demo', { stdio: 'inherit' })
