import { stripVTControlCharacters } from 'node:util';

/** Controls other than tab and line feed, and the marks that reorder text on screen. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a user, a model or a file, with nothing left that a terminal would obey. */
export const clean = (text: string): string =>
  stripVTControlCharacters(text).replace(CONTROLS, '');

/** A copy of a JSON body with every string cleaned, so that no view can forget one. */
export const cleanAll = <Body>(body: Body): Body =>
  JSON.parse(JSON.stringify(body), (_name, value: unknown) =>
    typeof value === 'string' ? clean(value) : value,
  ) as Body;

/** Loses nothing: the controls that `JSON.stringify` lets through are escaped too. */
export const safeJson = (body: unknown, indent?: number): string =>
  JSON.stringify(body, null, indent).replace(
    CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
