<!-- @component A tile for each of the less common entries on a customer's or a supplier's account. -->
<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import Eraser from "@lucide/svelte/icons/eraser";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import type { PaymentPurpose } from "@/lib/api";
  import { ActionTile } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import type { AccountType } from "./labels";

  const ICONS = { pay_back: Undo2, opening_balance: BookOpen, write_off: Eraser };

  interface Props {
    accountType: AccountType;
    purposes: (keyof typeof ICONS)[];
    due: number;
    onselect: (purpose: PaymentPurpose) => void;
  }

  let { accountType, purposes, due, onselect }: Props = $props();
</script>

{#each purposes as purpose (purpose)}
  {#if purpose !== "write_off" || due > 0}
    <ActionTile
      icon={ICONS[purpose]}
      title={t(`${accountType}-purpose-${purpose}`)}
      description={t(`${accountType}-about-${purpose}`)}
      onclick={() => onselect(purpose)}
    />
  {/if}
{/each}
