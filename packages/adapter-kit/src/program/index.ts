// Starting an agent's program, and ending it with all that it started.

export { checkFolder, killOrphans, type Program, startProgram } from './program.ts'
