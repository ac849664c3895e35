import { saved, Store } from './store.ts'

export const NARROW = '(max-width: 760px)'
/** With so little room, the live checklist starts folded. */
export const CRAMPED = `${NARROW}, (max-height: 700px)`
/** With less room than this, the journal covers the chat. */
export const CROWDED = '(max-width: 1080px)'

/** Whether the chat list is open, on a screen so narrow that the list is a drawer. */
export const isDrawerOpen = new Store(false)
export const isJournalOpen = saved('journal', false)

if (matchMedia(CROWDED).matches) isJournalOpen.set(false)
