/** As `performance.now()`, whose first use loads several of Node's modules and so slows every start. */
export function uptimeMs(): number {
  return process.uptime() * 1000;
}
