import { execSync } from 'node:child_process'

// npm runs this when it installs from a git URL. So does pnpm, in the very install that this starts.
if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  for (const command of ['install --frozen-lockfile', 'run build:demo'])
    execSync(`npx -y pnpm@10.34.11 ${command}`, { stdio: 'inherit' })
}
