import type {
  ModelBinding,
  ModelReply,
  ModelRequest,
  ThinkingMode,
} from '@inquest/contracts';
import type { ModelSettings } from './settings/connections-file';

export type Env = Record<string, string | undefined>;

/** A provider at one address, on one account. */
export interface Connection {
  name: string;
  provider: Provider;
  /** With no trailing slash. Empty where there is none. */
  url: string;
  key: string | undefined;
  key_variable: string | undefined;
  /** Where a cloud keeps its models. */
  region?: string;
  project?: string;
  /** Added to every request, with names in lower case. */
  headers: Record<string, string>;
  /** What the headers took from variables. */
  header_secrets: string[];
  /** A variable that a header needs and that is not set. */
  missing_variable?: string;
  env: Env;
  /** What the connections file says of all its models, and of single ones. */
  settings: ModelSettings;
  models: Map<string, ModelSettings>;
}

export interface ListedModel {
  id: string;
  context_tokens?: number;
}

export interface Choice {
  connection: Connection;
  /** Empty where the connection picks its own. */
  model: string;
  thinking_mode: ThinkingMode;
  /** What the connections file says, if anything. */
  thinking: ModelSettings['thinking'];
}

/** What a provider knows of one model, where that differs from its defaults. */
export type Traits = Partial<
  Pick<ModelBinding, 'context_tokens' | 'native_tools' | 'warnings'>
> &
  Pick<ModelBinding, 'thinking_tokens'>;

/** A provider fills this in as its request goes. Headers and URLs never enter it. */
export type Wire = Partial<{ sent: string; status: number; received: string }>;

export interface ProviderCall {
  connection: Connection;
  model: string;
  binding: ModelBinding;
  /** What the connections file says of this model. */
  settings: ModelSettings;
  request: ModelRequest;
  signal: AbortSignal;
  wire: Wire;
  /** Puts the deadline off: part of the reply has come. */
  heard: () => void;
}

/** One way of reaching models. Each gives a built-in connection of the same name. */
export interface Provider {
  name: string;
  /** Present when it is reached over HTTP. */
  http?: {
    url_variable: string;
    default_url?: string;
    key_variable?: string;
    /** Completes an address as people type it. */
    completeUrl?(typed: string): string;
    listModels?(connection: Connection): Promise<ListedModel[]>;
    /** The server may answer to names that it does not list. */
    unlisted_models?: boolean;
  };
  /** Present when it is a cloud, which has its own credentials and needs no key. */
  cloud?: {
    set_up: string;
    region_variables?: string[];
    project_variable?: string;
    url?(place: Pick<Connection, 'region' | 'project'>): string | undefined;
  };
  /** Present when it is a program on `PATH`. */
  program?: string;
  /** Shown without asking the server; the first is the one to start with. */
  known_models?: string[];
  /** Tells this provider's model names from others', to suggest a connection. */
  model_pattern?: RegExp;
  defaults: Pick<ModelBinding, 'context_tokens'> & Partial<ModelBinding>;
  describe(choice: Choice): Traits | Promise<Traits>;
  /** Makes one request, and throws a `Fault` if it fails. */
  send(call: ProviderCall): Promise<ModelReply>;
}
