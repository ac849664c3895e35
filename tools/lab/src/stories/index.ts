export { expectStoryGoesOn, type Subject } from './play.ts'
export { stories, type Story } from './story.ts'
