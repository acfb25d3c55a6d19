// Messages and recovery actions for delivery error codes.
import type { OpenSession } from "@/lib/api";
import { hasMessage, t } from "@/lib/i18n";
import type { ConnectionAction } from "./actions";

/** A newer server may send a code that has no message in this version. */
function toMessageCode(code: string | null): string {
  if (code === null) return "NONE";
  return hasMessage(`cause-${code}`) ? code : "OTHER";
}

export const getCauseTitle = (code: string | null): string => t(`cause-${toMessageCode(code)}`);

export const getCauseText = (code: string | null, subject: string | null = null): string =>
  t(`cause-${toMessageCode(code)}-text`, { subject: subject ?? "", named: subject ? "yes" : "no" });

/** The sign-in actions for this till's server kind, in order of preference. */
function listSignInActions({ server, can_authorise }: OpenSession): ConnectionAction[] {
  if (server === "hosted") return can_authorise ? ["sign-in", "authorise"] : ["sign-in"];
  return server === "paired" ? ["pair", "authorise", "sign-in"] : ["authorise"];
}

/** The actions that can clear `code`, in order of preference. Other codes clear on the server. */
export function listRecoveryActions(code: string | null, session: OpenSession): ConnectionAction[] {
  switch (code) {
    case "SIGNED_OUT":
    case "SHOP_REQUIRED":
    case "TILL_REVOKED":
      return listSignInActions(session);
    case "SHOP_MOVED":
      return ["sign-in"];
    case "OWNER_REQUIRED":
      return session.server === "hosted" ? ["sign-in"] : ["authorise"];
    // The records' own shop may be on another kind of server than the open one.
    case "WRONG_SHOP":
      return session.can_authorise ? ["sign-in", "pair", "authorise"] : ["sign-in", "pair"];
    case "REDIRECTED":
    case "REFUSED":
    case "CERTIFICATE":
      return session.server === "paired" ? ["follow", "pair"] : ["change-server"];
    default:
      return [];
  }
}
