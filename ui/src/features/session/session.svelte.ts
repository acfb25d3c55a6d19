// The open shop and the current staff member.
import {
  createLiveQuery,
  runCommand,
  type LiveQuery,
  type OpenSession,
  type Role,
  type Session,
  type StaffView,
} from "@/lib/api";
import { setFormatSettings } from "@/lib/i18n";

const ROLES_BY_RANK: Role[] = ["cashier", "manager", "owner"];

/** Retained after the shop closes, so that unmounting screens can still read it. */
let openSession = $state.raw<OpenSession>();

/** Subscribes to the session. Call once, during the root component's initialization. */
export function watchSession(): LiveQuery<Session> {
  const query = createLiveQuery(() => runCommand("get_session"), ["session"]);
  $effect.pre(() => {
    if (query.value?.stage !== "open") return;
    openSession = query.value;
    setFormatSettings({ currency: query.value.settings.currency, timeZone: query.value.settings.timezone });
  });
  return query;
}

/** Returns the open shop, its settings and its staff. Throws before a shop has opened. */
export function getSession(): OpenSession {
  if (!openSession) throw new Error("getSession called before a shop was opened");
  return openSession;
}

/** True if the current staff member has at least `minimumRole`. The core enforces permissions too. */
export function hasRole(minimumRole: Role): boolean {
  const role = openSession?.role;
  return role != null && ROLES_BY_RANK.indexOf(role) >= ROLES_BY_RANK.indexOf(minimumRole);
}

/** Returns the unarchived staff who have at least `minimumRole`. */
export function listStaffWithRole(minimumRole: Role): StaffView[] {
  return getSession().staff.filter(
    ({ archived, role }) => !archived && ROLES_BY_RANK.indexOf(role) >= ROLES_BY_RANK.indexOf(minimumRole),
  );
}
