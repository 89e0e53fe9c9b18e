import { Answers } from '@inquest/bus';
import {
  checkCitations,
  readStepFiles,
  resolveWorkspace,
  searchHistory,
  searchWorkspace,
  traceCitations,
  type InputOf,
} from '@inquest/contracts';
import { Workspaces } from '@inquest/workspace';
import { Controller, OnApplicationShutdown } from '@nestjs/common';

@Controller()
export class WorkspacesController implements OnApplicationShutdown {
  constructor(private readonly workspaces: Workspaces) {}

  @Answers(resolveWorkspace)
  resolve(location: InputOf<typeof resolveWorkspace>) {
    return this.workspaces.locations.resolve(location);
  }

  @Answers(searchWorkspace)
  search({ workspace, query, limit }: InputOf<typeof searchWorkspace>) {
    return this.workspaces.search(workspace, query, limit);
  }

  @Answers(searchHistory)
  history({ workspace, query, limit }: InputOf<typeof searchHistory>) {
    return this.workspaces.searchHistory(workspace, query, limit);
  }

  @Answers(traceCitations)
  trace({ workspace, citations }: InputOf<typeof traceCitations>) {
    return this.workspaces.trace(workspace, citations);
  }

  @Answers(checkCitations)
  check({ workspace, citations, quick }: InputOf<typeof checkCitations>) {
    return this.workspaces.check(workspace, citations, { quick });
  }

  @Answers(readStepFiles)
  stepFiles({ workspace, ...paths }: InputOf<typeof readStepFiles>) {
    return this.workspaces.stepFiles(workspace, paths);
  }

  onApplicationShutdown() {
    return this.workspaces.close();
  }
}
