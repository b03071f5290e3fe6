export const SANDBOX_MODES = ['required', 'auto', 'off'] as const;

export type SandboxMode = (typeof SANDBOX_MODES)[number];
