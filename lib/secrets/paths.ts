import { matchPatterns } from "../workspace/patterns.ts";
import type { Settings } from "../workspace/settings.ts";

const SENSITIVE = new RegExp(
  [
    /(^|\/)\.env(rc|\.[^/]*)?(?<!\.(example|sample|template|dist))$/,
    /\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfstate\.backup|tfvars)$/,
    /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
    /(^|\/)[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)$/,
    /(^|\/)\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini))?$/,
    /(^|\/)\.(ssh|aws|gnupg|kube|git)\//,
  ].map((part) => part.source).join("|"),
  "i",
);

/** Whether a path names a file that usually holds credentials. */
export function isSensitivePath(path: string): boolean {
  return SENSITIVE.test(path);
}

/** Those of `paths` (from the root) that must never be shown: sensitive, or in `excludePaths`. */
export async function hiddenPaths(settings: Settings, paths: string[]): Promise<Set<string>> {
  const job = { patterns: settings.excludePaths, texts: paths };
  const excluded = (await matchPatterns(job, "excludePaths")).map(({ text }) => paths[text]!);
  return new Set([...paths.filter(isSensitivePath), ...excluded]);
}
