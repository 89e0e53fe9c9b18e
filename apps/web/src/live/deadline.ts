const DEADLINE_SECONDS = 8;

export class OutOfTouch extends Error {
  override message = `The gateway has not answered for ${DEADLINE_SECONDS} seconds.`;
}

/** For a request that is always quick. A gateway that hangs closes nothing, so only time tells. */
export function withinDeadline<Reply>(
  request: (signal: AbortSignal) => Promise<Reply>,
  ...signals: AbortSignal[]
): Promise<Reply> {
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  return new Promise((resolve, reject) => {
    deadline.onabort = () => reject(new OutOfTouch());
    request(AbortSignal.any([deadline, ...signals])).then(resolve, reject);
  });
}
