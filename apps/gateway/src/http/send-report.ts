import type { Response } from 'express';

/** The whole report as JSON, or its text alone to a caller who prefers Markdown. */
export function sendReport(
  response: Response,
  report: { display_text: string },
): void {
  response.vary('Accept');
  if (response.req.accepts('json', 'text/markdown') === 'text/markdown')
    response.type('text/markdown').send(report.display_text);
  else response.json(report);
}
