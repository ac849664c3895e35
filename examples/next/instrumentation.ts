/** Starts the host with the server, so that it goes on with the replies that were handed over before any request comes. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs') await import('./lib/chats')
}
