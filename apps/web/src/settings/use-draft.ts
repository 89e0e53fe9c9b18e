import type {
  ChosenSettings,
  ConfigDraft,
  ConfigView,
} from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useGateway } from '../access/gateway';

export interface Stored {
  id: string;
  config: ConfigView;
  draft: ConfigDraft;
}

/** A workspace's settings while they are edited. Every change goes to the gateway as the draft. */
export function useDraft(stored: Stored) {
  const { id } = stored;
  const { client, profile_id } = useGateway();
  const [config, setConfig] = useState(stored.config);
  const [draft, setDraft] = useState(stored.draft.settings);
  const settings = draft ?? config.settings;
  // One at a time, so that an earlier draft never lands after a later one, or after the save.
  const scope = { id };
  const keep = useMutation({
    scope,
    mutationFn: (settings: ChosenSettings | null) =>
      client.workspaces.saveDraft(id, { settings }),
  });
  const save = useMutation({
    scope,
    mutationFn: () =>
      client.workspaces.saveConfig(id, {
        settings,
        base_revision: config.revision,
        profile_id,
      }),
    onSuccess(saved) {
      setConfig(saved);
      setDraft(null);
    },
  });

  function replace(next: ChosenSettings | null) {
    setDraft(next);
    save.reset();
    keep.mutate(next);
  }

  function status(): string {
    if (keep.isPending) return 'Keeping your draft…';
    if (keep.isError) return 'Your last change is not kept.';
    if (draft) return 'Draft kept. No run uses it until you save.';
    return config.revision > 0 ? 'Saved.' : 'Nothing is saved yet.';
  }

  return {
    settings,
    is_draft: draft !== null,
    status: status(),
    error: save.error ?? keep.error,
    save,
    change: (change: ChosenSettings) => replace({ ...settings, ...change }),
    discard: () => replace(null),
  };
}
