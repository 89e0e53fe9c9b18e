import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';

export function CopyMarkdown({ text }: { text: string }) {
  const copy = useMutation({
    mutationFn: () => navigator.clipboard.writeText(text),
  });
  const Icon = copy.isSuccess ? Check : Copy;
  return (
    <>
      <button
        className="button push"
        aria-live="polite"
        onClick={() => copy.mutate()}
        onBlur={() => copy.isSuccess && copy.reset()}
      >
        <Icon aria-hidden /> {copy.isSuccess ? 'Copied' : 'Copy as Markdown'}
      </button>
      {/* A page that is served over plain HTTP has no clipboard. */}
      {copy.isError && (
        <label className="field copy-by-hand">
          The browser does not let this page copy. Copy it from here.
          <textarea
            readOnly
            autoFocus
            value={text}
            onFocus={({ target }) => target.select()}
          />
        </label>
      )}
    </>
  );
}
