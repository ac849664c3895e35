import { Moon, Sun, SunMoon } from 'lucide-react'
import type { ReactNode } from 'react'
import { saved, useStore } from '../lib/store.ts'
import { IconButton } from '../ui/buttons.tsx'

const THEMES = {
  system: { icon: SunMoon, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const

const theme = saved<keyof typeof THEMES>('theme', 'system')
const apply = (): void => document.documentElement.setAttribute('data-theme', theme.get())
theme.subscribe(apply)
apply()

export function ThemeButton(): ReactNode {
  const name = useStore(theme)
  const { icon, next } = THEMES[name]
  return <IconButton icon={icon} label={`Theme: ${name}`} onClick={() => theme.set(next)} />
}
