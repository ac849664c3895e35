#!/usr/bin/env node
// An app server of the future. In a turn it sends what no client knows, and then says how its request was answered.
import { createInterface } from 'node:readline'

const write = (message) => console.log(JSON.stringify(message))
const notify = (method, params) => write({ method, params: { threadId: 'thread', turnId: 'turn', ...params } })

createInterface(process.stdin).on('line', (line) => {
  const { id, method, params, error } = JSON.parse(line)
  if (method === undefined) {
    notify('item/completed', { item: { type: 'agentMessage', id: 'text', text: `Answered ${error.code}` } })
    return notify('turn/completed', { turn: { id: 'turn', status: 'completed' } })
  }
  if (id !== undefined) write({ id, result: { thread: { id: 'thread' }, turn: { id: 'turn' }, model: 'model' } })
  if (method !== 'turn/start') return
  notify('item/started', { item: { type: 'userMessage', id: 'echo', clientId: params.clientUserMessageId } })
  console.log('Not JSON\n[]\n{}\n{"id":999,"result":{}}')
  notify('new/notification', {})
  notify('item/completed', { item: { type: 'newItem', id: 'new' } })
  write({ id: 'request', method: 'new/request' })
})
