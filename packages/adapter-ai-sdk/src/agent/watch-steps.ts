import {
  type ModelMessage,
  type OnStartEvent,
  type OnStepStartEvent,
  type OnToolCallStartEvent,
  registerTelemetryIntegration,
} from 'ai'
import { reportStep } from './step-usage.ts'

// An app's `call` chooses the model, the system prompt and the tools out of our sight. The SDK shows them to its
// telemetry integrations just before each request, and waits for those. Nothing here leaves the process.

interface Watcher {
  /** Called as an SDK call begins, before it runs the tools that were just approved. */
  onStart: (start: OnStartEvent) => void
  /** Called before each request. */
  onStep: (step: OnStepStartEvent) => Promise<void>
  /** Called before each tool runs. */
  onTool: (tool: OnToolCallStartEvent) => Promise<void>
}

const watchers = new WeakMap<object, Watcher>()
let isRegistered = false

/** Watches any SDK call that was given this signal, or the last of these messages. */
export function watchSteps(signal: AbortSignal, messages: ModelMessage[], watcher: Watcher): void {
  if (!isRegistered)
    registerTelemetryIntegration({
      onStart: (start) => watcherOf(start)?.onStart(start),
      onStepStart: (step) => watcherOf(step)?.onStep(step),
      onStepFinish: reportStep,
      onToolCallStart: (tool) => watcherOf(tool)?.onTool(tool),
    })
  isRegistered = true
  watchers.set(signal, watcher)
  watchers.set(messages.at(-1)!, watcher)
}

function watcherOf({
  abortSignal,
  messages = [],
}: OnStartEvent | OnStepStartEvent | OnToolCallStartEvent): Watcher | undefined {
  const key = [abortSignal, ...messages].findLast((each) => each && watchers.has(each))
  return key && watchers.get(key)
}
