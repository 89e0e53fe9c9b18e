/**
 * SQL for an event's data, to read an id from. PostgreSQL's JSON operators refuse a whole document
 * that holds a NUL or half a surrogate pair, as a user's text may.
 */
export const EVENT_DATA = String.raw`regexp_replace(events.data::text, '\\u(0000|d[89a-f]..)', '\\ufffd', 'gi')::json`;
