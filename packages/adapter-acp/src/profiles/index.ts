import { basename } from 'node:path'
import { gemini } from './gemini.ts'
import { opencode } from './opencode.ts'
import type { Profile } from './profile.ts'

/** The profile of the program that has this command, or that gives itself this name. */
export function profileOf(name: string): Profile | undefined {
  const bare = basename(name).replace(/\.(exe|cmd)$/i, '')
  return [gemini, opencode].find(({ pattern }) => pattern?.test(bare))
}
