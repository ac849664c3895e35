import type { Offers } from '@inkfirst/core'

/** The demo's own choices. They change how its to-do scene plays. */
export const DEMO_OFFERS: Offers = {
  models: [
    { id: 'steady', label: 'Steady', description: 'Takes three seconds for a step' },
    { id: 'swift', label: 'Swift', description: 'Takes no time, and never thinks', efforts: ['low'] },
  ],
  modes: [
    { id: 'ask', label: 'Ask before edits', description: 'Each edit waits for your approval' },
    { id: 'acceptEdits', label: 'Accept edits', description: 'Edits run without asking' },
    { id: 'plan', label: 'Plan first', description: 'Nothing runs until you approve a plan' },
  ],
  efforts: [
    { id: 'low', label: 'Low' },
    { id: 'high', label: 'High', description: 'Thinks before each step' },
  ],
  commands: [
    { name: '/plan', description: 'Propose a plan, and then carry it out' },
    { name: '/todo', description: 'Work through a checklist, which you can steer' },
    { name: '/question', description: 'Ask you a question' },
    { name: '/subagent', description: 'Start a subagent, and edit a file' },
    { name: '/count', hint: 'N [MS]', description: 'Count to N, with MS milliseconds between numbers' },
    { name: '/markdown', hint: 'N [MS]', description: 'Write N characters of Markdown' },
  ],
}
