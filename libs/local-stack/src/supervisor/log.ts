/** The supervisor's stderr is its log file. */
export function log(message: string): void {
  console.error(`${new Date().toISOString()} ${message}`);
}
