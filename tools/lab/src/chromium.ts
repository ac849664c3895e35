import { execFileSync } from 'node:child_process'
import type { Browser } from 'playwright-core'

/** The Chromium on PATH. */
export async function launchChromium(): Promise<Browser> {
  const { chromium } = await import('playwright-core')
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim()
  // Where there is no GPU, emulating one costs more than drawing without.
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-software-rasterizer'] })
}
