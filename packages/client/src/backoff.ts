const FIRST_MS = 100
const LONGEST_MS = 3000

export function retryDelay(failures: number): number {
  return Math.min(LONGEST_MS, FIRST_MS * 2 ** failures) * (0.75 + Math.random() / 4)
}
