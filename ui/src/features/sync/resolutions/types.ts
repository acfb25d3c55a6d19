// Form state that the Fix dialog shares with its line editor.
import type { CorrectedLine } from "@/lib/api";

export type NamedCorrectedLine = CorrectedLine & { name: string };
