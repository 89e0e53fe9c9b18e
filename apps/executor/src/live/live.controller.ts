import { Answers } from '@inquest/bus';
import {
  addLiveSources,
  checkLiveSources,
  listLiveChoices,
  queryLiveSource,
  requireLiveSources,
  TimeRequest,
  type InputOf,
  type WorkspaceRef,
} from '@inquest/contracts';
import { LiveSources, mayUse, rowsOf, windowAround } from '@inquest/live';
import { Controller } from '@nestjs/common';
import { onsetHint } from '../calls/onset-hint';
import { askerIn } from './asker';
import { isLive, LivePulls } from './live-pulls';

@Controller()
export class LiveController {
  constructor(
    private readonly sources: LiveSources,
    private readonly pulls: LivePulls,
  ) {}

  @Answers(checkLiveSources)
  async check() {
    const window = windowAround(undefined, Date.now());
    const all = await this.sources.all();
    return { items: await Promise.all(all.map((it) => it.check(window))) };
  }

  @Answers(listLiveChoices)
  async list({ workspace }: InputOf<typeof listLiveChoices>) {
    const all = await this.sources.all();
    const own = all.filter((source) => mayUse(source, askerIn(workspace)));
    return { names: own.map(({ name }) => name) };
  }

  @Answers(queryLiveSource)
  async query({ live, query, workspace }: InputOf<typeof queryLiveSource>) {
    const source = await this.sources.named(live, askerIn(workspace));
    const window =
      workspace?.live?.window ?? windowAround(undefined, Date.now());
    return rowsOf(await source.ask(query, window));
  }

  @Answers(requireLiveSources)
  async require({ names, workspace }: InputOf<typeof requireLiveSources>) {
    await this.pulls.choose(names, workspace);
    return {};
  }

  @Answers(addLiveSources)
  async add(input: InputOf<typeof addLiveSources>): Promise<WorkspaceRef> {
    const { workspace, scope, names, continued, alert } = input;
    const others = (workspace.sources ?? []).filter((it) => !isLive(it));
    const times = {
      near: Date.now(),
      ...continued?.times,
      ...workspace.times,
      ...TimeRequest.parse(input),
    };
    const onset =
      onsetHint(input.onset) ??
      continued?.onset ??
      onsetHint(undefined, input.problem);
    if (continued) await this.pulls.carryAsked(continued, scope);
    const added =
      continued?.live && names.length === 0
        ? await this.pulls.carry(continued, continued.live, scope)
        : await this.pulls.pull({
            names,
            workspace,
            scope,
            onset,
            times,
            alert,
          });
    return {
      ...workspace,
      sources: [...others, ...added.stored],
      times,
      onset: added.alert_onset ?? onset,
      live: { ...added.live, scope, ...(!input.may_ask && { sources: [] }) },
    };
  }
}
