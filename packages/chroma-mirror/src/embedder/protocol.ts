/** Eight-bit weights: a quarter of the download, and over twice the speed. */
export const DTYPE = 'q8'

export interface Job {
  id: number
  texts: string[]
  urgent: boolean
}

/** After an error the parent ends the process. */
export type Result = { id: number; vectors: number[][] } | { error: string }
