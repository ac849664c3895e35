import { type ModelMessage, type OnStepStartEvent, registerTelemetryIntegration } from 'ai'

// An app's `call` chooses the model, the system prompt and the tools out of our sight. The SDK shows them to its
// telemetry integrations just before each request, and waits for those. Nothing here leaves the process.

type Watcher = (step: OnStepStartEvent) => Promise<void>

const watchers = new WeakMap<object, Watcher>()
let isRegistered = false

/** Calls `watcher` before each request of any SDK call that was given this signal, or the last of these messages. */
export function watchSteps(signal: AbortSignal, messages: ModelMessage[], watcher: Watcher): void {
  if (!isRegistered) registerTelemetryIntegration({ onStepStart })
  isRegistered = true
  watchers.set(signal, watcher)
  watchers.set(messages.at(-1)!, watcher)
}

async function onStepStart(step: OnStepStartEvent): Promise<void> {
  const key = [step.abortSignal, ...step.messages].findLast((each) => each && watchers.has(each))
  if (key) await watchers.get(key)!(step)
}
