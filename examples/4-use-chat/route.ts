import { anthropic } from '@ai-sdk/anthropic'
import { aiSdkAgent, createChatRoute } from '@inkfirst/adapter-ai-sdk'
import { createHost } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { streamText } from 'ai'
import { userOf } from './sign-in.ts'

const model = anthropic('claude-sonnet-4-5')
const agent = aiSdkAgent(({ messages, abortSignal }) => streamText({ model, messages, abortSignal }))
const host = createHost({ store: jsonlStore('data/users'), agents: { agent } })

export const route = createChatRoute(host, { agent: 'agent', authorize: (request) => ({ owner: userOf(request) }) })
