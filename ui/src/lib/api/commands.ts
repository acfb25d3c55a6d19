// Typed commands to the core, and their errors.
import { getHostBridge } from "./currentBridge";
import type { Command, CoreError, Replies } from "./generated/api";

export type CommandName = Command["command"];
export type CommandArgs<Name extends CommandName> =
  Extract<Command, { command: Name }> extends { args: infer Arguments } ? Arguments : Record<string, never>;
export type CommandReply<Name extends CommandName> = Replies[Name];

/** A command with no required arguments can be called without any. */
type ArgsParameter<Name extends CommandName> =
  Record<string, never> extends CommandArgs<Name> ? [args?: CommandArgs<Name>] : [CommandArgs<Name>];

/** Requests approval for one command. Resolves to whether it was granted. */
type ApprovalHandler = (error: CoreError) => Promise<boolean>;

let approvalHandler: ApprovalHandler | undefined;

export function setApprovalHandler(handler: ApprovalHandler | undefined): void {
  approvalHandler = handler;
}

/** Converts any thrown value to an error that the UI can display. */
export function toCommandError(thrown: unknown): CoreError {
  if (typeof thrown === "object" && thrown !== null && "code" in thrown && "detail" in thrown)
    return thrown as CoreError;
  return { code: "STORAGE", detail: String(thrown), subject: null };
}

/** True if the user closed the approval dialog, which needs no error message. */
export function isApprovalDeclined(error: CoreError): boolean {
  return error.code === "APPROVAL_NEEDED";
}

/** Runs a command and never opens the approval dialog. Rejects with a `CoreError`. */
export async function sendCommand<Name extends CommandName>(
  command: Name,
  ...[args]: ArgsParameter<Name>
): Promise<CommandReply<Name>> {
  try {
    return (await getHostBridge().send({ command, args: args ?? {} })) as CommandReply<Name>;
  } catch (thrown) {
    throw toCommandError(thrown);
  }
}

/** Runs a command. On `APPROVAL_NEEDED`, opens the approval dialog and retries once. Rejects with a `CoreError`. */
export async function runCommand<Name extends CommandName>(
  command: Name,
  ...args: ArgsParameter<Name>
): Promise<CommandReply<Name>> {
  try {
    return await sendCommand(command, ...args);
  } catch (thrown) {
    const error = toCommandError(thrown);
    if (error.code === "APPROVAL_NEEDED" && (await approvalHandler?.(error))) return sendCommand(command, ...args);
    throw error;
  }
}
