import type {
  ChosenSettings,
  ConfigDraft,
  ConfigView,
} from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { isRefusal, useGateway } from '../access/gateway';
import { merge, type Difference } from './merge';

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
  const [differences, setDifferences] = useState<Difference[]>([]);
  const settings = draft ?? config.settings;
  // One at a time, so that an earlier draft never lands after a later one, or after the save.
  const scope = { id };
  const keep = useMutation({
    scope,
    mutationFn: (settings: ChosenSettings | null) =>
      client.workspaces.saveDraft(id, { settings }),
    // A draft names no revision, so after a reload it would replace a newer save unseen.
    onSuccess: () => catchUp.mutate(),
  });
  const save = useMutation({
    scope,
    mutationFn: (sent: ChosenSettings) =>
      client.workspaces.saveConfig(id, {
        settings: sent,
        base_revision: config.revision,
        profile_id,
      }),
    onSuccess(saved, sent) {
      setConfig(saved);
      setDifferences([]);
      // What was typed meanwhile is the next draft.
      setDraft((now) => (now === sent ? null : now));
      if (keep.isError) keep.reset();
    },
    onError(error) {
      if (isRefusal(error, 'settings_changed')) catchUp.mutate();
    },
  });
  const catchUp = useMutation({
    scope,
    mutationFn: () => client.workspaces.config(id),
    onSuccess(saved) {
      if (saved.revision <= config.revision) return;
      const merged = merge(config.settings, settings, saved.settings);
      const isMoot = !draft || merged.differences.length === 0;
      setConfig(saved);
      setDifferences(merged.differences);
      replace(isMoot ? null : merged.settings);
    },
  });

  function replace(next: ChosenSettings | null) {
    setDraft(next);
    if (!next) setDifferences([]);
    if (!save.isPending) save.reset();
    keep.mutate(next);
  }

  function status(): string {
    if (save.isPending) return 'Saving…';
    if (save.isError) return 'Not saved.';
    if (keep.isPending) return 'Keeping your draft…';
    if (keep.isError) return 'Your last change is not kept.';
    if (draft) return 'Draft kept. No run uses it until you save.';
    return config.revision > 0 ? 'Saved.' : 'Nothing is saved yet.';
  }

  return {
    settings,
    is_draft: draft !== null,
    differences,
    status: status(),
    error: save.error ?? keep.error,
    save: { mutate: () => save.mutate(settings), isPending: save.isPending },
    change: (change: ChosenSettings) => replace({ ...settings, ...change }),
    discard: () => replace(null),
  };
}
