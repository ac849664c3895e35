import { tmpdir } from 'node:os'
import { json } from 'node:stream/consumers'
import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { InkfirstError, type ModelLimits } from '@inkfirst/core'
import { z } from 'zod'
import { USUAL_WINDOW } from '../importer/compaction.ts'
import { type Launch, startCodex } from './connection.ts'

const LIST_MS = 5000
/** Codex's instructions and tools take about 10,000 tokens, and the reply needs some. */
const FEWEST_RESERVED = 16_000

const size = maybe(z.number().min(1000))

const Model = z.object({
  slug: z.string(),
  context_window: size,
  max_context_window: size,
  default_reasoning_level: maybeText,
  supported_reasoning_levels: maybe(z.array(z.object({ effort: z.string() }))),
})
export type Model = z.infer<typeof Model>
const Catalogue = z.object({ models: z.array(Model) })

/** The user's settings that affect how much a model is sent. */
export const WindowSettings = z.object({ model_context_window: size, model_auto_compact_token_limit: size })

/** The app server's own list of models lacks their windows. This gives none if the program cannot list them. */
export async function listModels(launch: Launch): Promise<Model[]> {
  const program = startCodex(launch, ['debug', 'models'], tmpdir())
  const timer = setTimeout(() => program.kill(), LIST_MS)
  program.child.stdin.end()
  const listed = await json(program.child.stdout).catch(() => undefined)
  void program.ended.then(() => clearTimeout(timer))
  return Catalogue.safeParse(listed).data?.models ?? []
}

/** Like Codex, this takes the longest listed name that the model's name starts with. */
export function modelNamed(name: string, models: Model[]): Model | undefined {
  return models
    .filter(({ slug }) => name.replace(/^[\w-]+\//, '').startsWith(slug))
    .sort((a, b) => b.slug.length - a.slug.length)[0]
}

/** Codex sends any level as it is. */
export function checkEffort(effort: string | undefined, model: Model | undefined): void {
  const levels = model?.supported_reasoning_levels?.map((level) => level.effort) ?? []
  if (!model || !effort || levels.length === 0 || levels.includes(effort)) return
  const advice = `Use one of ${levels.join(', ')}.`
  throw new InkfirstError('invalid_input', `The model ${model.slug} has no effort level "${effort}". ${advice}`)
}

/** What a model takes, with enough of its window left that Codex does not have to compact at once. */
export function limitsOf(model: Model | undefined, settings: z.infer<typeof WindowSettings>): ModelLimits {
  const window = Math.min(
    settings.model_context_window ?? model?.context_window ?? USUAL_WINDOW,
    model?.max_context_window ?? Infinity,
  )
  const room = Math.min(window, settings.model_auto_compact_token_limit ?? Infinity)
  const usual = Math.max(window / 4, Math.min(FEWEST_RESERVED, window / 2))
  return {
    window,
    reserved: Math.max(usual, window - Math.max(room - FEWEST_RESERVED, room / 2)),
    pdfPages: 0,
    // Codex scales an image down itself.
    imageBytes: 20 * 1024 * 1024,
    imageSide: Infinity,
    manyImagesSide: Infinity,
  }
}
