packages:
  - packages/*
  - apps/*
  - tools/*
  - examples

# `npm start` and `npm test` install by themselves on a fresh clone.
verifyDepsBeforeRun: install

shellEmulator: true

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# onnxruntime's script only fetches GPU libraries, and the others need none.
ignoredBuiltDependencies:
  - onnxruntime-node
  - protobufjs
  - sharp

catalog:
  '@anthropic-ai/claude-agent-sdk': 0.3.358
  '@hono/node-server': ^1.19.20
  '@openai/codex': 0.177.4
  hono: ^4.13.28
  zod: ^4.6.7
