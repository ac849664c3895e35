import { tool, type ToolSet } from 'ai'
import { z } from 'zod'

export function toolsFor(user: string): ToolSet {
  return {
    sendEmail: tool({
      description: 'Sends an email for the user.',
      inputSchema: z.object({ to: z.email(), subject: z.string(), text: z.string() }),
      needsApproval: true,
      // YOUR MAIL SERVICE GOES HERE. This one only writes to the server's log.
      execute({ to }) {
        console.log(`Email from ${user} to ${to}`)
        return { status: 'logged' }
      },
    }),

    // It has no `execute`, so the browser runs it: see `components/use-connected-chat.ts`.
    getLocalTime: tool({
      description: "Gives the time and the time zone of the user's device.",
      inputSchema: z.object({}),
      outputSchema: z.object({ time: z.string(), timeZone: z.string() }),
    }),
  }
}
