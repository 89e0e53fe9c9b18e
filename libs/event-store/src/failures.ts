import { Refused } from '@inquest/contracts';
import pg from 'pg';

/** SQLSTATE classes: connection lost, out of resources, shutting down; and a read-only standby. */
const SERVER_AWAY = /^(08|53|57|25006)/;
/** Raised by the function `require_scope`. */
const SCOPE_DELETED = 'IQ410';
/** Node's codes for a socket or a name that fails. */
const NETWORK_CODE = /^(E(?!RR_)[A-Z_]+|ERR_(SSL|SOCKET|STREAM)_\w+)$/;
/** The drivers' own words for a connection that is gone or cannot be had. They have no code. */
const NO_CONNECTION =
  /connection terminated|timeout (expired|exceeded)|read timeout|not queryable|after calling end|not connected|runner already released|socket disconnected/i;
const TLS_REFUSED = /CERT|UNABLE_TO_VERIFY|does not support SSL/;

const NO_SPACE = '53100';

export const DISK_FULL =
  "The database's disk is full. Work goes on by itself once it has room.";

/** Says `unavailable` when the server is away, so that callers can tell an outage from a bug. */
export async function reaching<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw named(
      error instanceof Error && 'driverError' in error
        ? error.driverError
        : error,
    );
  }
}

function named(error: unknown): unknown {
  if (error instanceof Refused) return error;
  const { code = '', message = '' } = error as NodeJS.ErrnoException;
  const unavailable = (message: string) =>
    new Refused({ code: 'unavailable', message });
  const away = () =>
    unavailable(
      `The database is not answering (${message || code}). Try again.`,
    );
  if (error instanceof pg.DatabaseError) {
    if (code === SCOPE_DELETED)
      return new Refused({ code: 'deleted', message });
    if (code === NO_SPACE) return unavailable(DISK_FULL);
    return SERVER_AWAY.test(code) ? away() : error;
  }
  if (TLS_REFUSED.test(`${code} ${message}`)) {
    return unavailable(
      `TLS to the database failed (${message}). Check sslmode, sslrootcert and the host's name in INQUEST_DATABASE_URL.`,
    );
  }
  return NETWORK_CODE.test(code) || NO_CONNECTION.test(message)
    ? away()
    : error;
}
