import { anyOf, finder, within, type Finder } from './span';

/** No word starts like these, so any long run of token characters may follow. */
const PREFIXES = [
  /gh[pousr]_|github_pat_|sgp_|ATATT3|lin_api_|ntn_|PMAK-|rdme_|fio-u-/,
  /gl(?:pat|ptt|rt|dt|ft|imt|cbt|oas|soat|ffct|agent)-|GR1348941/,
  /glsa_|glc_|eyJrIjoi|sntry[su]_|dt0c01\.|NRAK-/,
  /GOCSPX-|ya29\.|AIza|bedrock-api-key-|p8e-/,
  /do[opr]_v1_|HRKU-|fo1_|fm[12][ar]?_|sha256~|tk-us-/,
  /hv[sbr]\.|dp\.(?:pt|st|sa|ct)\.|ops_eyJ|AGE-SECRET-KEY-1/,
  /pypi-AgE|CLOJARS_|dckr_pat_|pscale_(?:tkn|oauth|pw)_|sbp_|pnu_/,
  /shp(?:at|ca|pa|ss)_|sq0(?:atp|csp)-|FLWSECK|xkeysib-|SG\./,
  /(?:shippo|duffel)_(?:live|test)_/,
];

/** Names in code may start like these, so the rest must have the issuer's shape too. */
const SHAPES = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/,
  /(?:xox[abeoprs]|xapp)-\d[\w-]{10,}/,
  /sk-(?=[\w-]{0,200}[A-Z0-9]{2})[\w-]{20,}/,
  /(?:[sr]k_(?:live|test|prod)|whsec)_[A-Za-z0-9]{16,}/,
  /(?:(?:npm|hf|gsk|api_org|rubygems)_|(?:pplx|xai|pul|ico)-)[A-Za-z0-9]{30,}/,
  /(?:AKCp|cmVmd|EAA[ACM]|EZ[AT]K)[A-Za-z0-9]{50,}/,
  /ABSK[A-Za-z0-9+/]{100,}=*/,
  /LTAI[A-Za-z0-9]{20}\b/,
  /(?:dapi|SK)[0-9a-fA-F]{32}\b/,
  /pat[A-Za-z0-9]{14}\.[0-9a-f]{64}/,
  /A3-[A-Z0-9]{6}-[A-Z0-9-]{29,30}/,
  /inq[ct]?_[\w-]{43}/,
  /eyJ[\w-]{8,500}\.eyJ[\w-]{8,}\.[\w-]*/,
];

/** Code that only names the header has no encoded text after it, and does not match. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?=[^]{0,200}?[A-Za-z0-9+/]{40})(?<secret>(?:(?!-----)[^]){1,16384})/;
/** A full line of the key, or the shorter last one. */
const keyLines = finder(
  /(?<secret>[A-Za-z0-9+/]{20,}=*|[A-Za-z0-9/][A-Za-z0-9+/]*=*(?=(?:\\n|[\s"'+,]){0,80}$))/,
);

/** Credentials that their issuers made recognisable. */
export const ISSUED_TOKENS: Finder[] = [
  finder(new RegExp(`\\b(?<secret>${anyOf(...SHAPES)})`)),
  finder(
    new RegExp(
      `\\b(?<secret>${anyOf(...PREFIXES)}(?<rest>[\\w+/.=-]{19,}[\\w=-]))`,
    ),
    (_, { rest = '' }) => /\d|[a-z][A-Z]{2}/.test(rest),
  ),
  // Microsoft Entra's client secrets, and Terraform's tokens, have their mark inside.
  finder(/(?:\dQ~|\.atlasv1\.)(?<secret>[\w~.-]{31,})/),
  within(finder(PRIVATE_KEY), (body) =>
    keyLines(body).map((line, index) => ({ ...line, continues: index > 0 })),
  ),
];
