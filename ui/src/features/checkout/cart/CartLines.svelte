<!-- @component The cart's lines, virtualized so that rendering cost is independent of the cart's length. -->
<script lang="ts">
  import { innerHeight } from "svelte/reactivity/window";
  import type { LineView } from "@/lib/api";
  import { t } from "@/lib/i18n";
  import CartLine from "./CartLine.svelte";
  import type { CartStore } from "./cartStore.svelte";

  const ROW_HEIGHT_PX = 60;
  /** Rows rendered beyond each edge, so that scrolling shows no gap. */
  const OVERSCAN_ROWS = 3;

  interface Props {
    cartStore: CartStore;
    lines: LineView[];
    isPaying: boolean;
    onedit: () => void;
  }

  let { cartStore, lines, isPaying, onedit }: Props = $props();
  let scrollTop = $state(0);
  // The count is based on the window's height, so the header and the totals provide the lower overscan.
  const renderedCount = $derived(Math.ceil((innerHeight.current ?? 0) / ROW_HEIGHT_PX) + OVERSCAN_ROWS);
  const firstIndex = $derived(
    Math.max(0, Math.min(lines.length - renderedCount, Math.floor(scrollTop / ROW_HEIGHT_PX) - OVERSCAN_ROWS)),
  );

  function scrollToSelection(viewport: HTMLElement): void {
    void [lines, isPaying];
    const top = cartStore.selectedIndex * ROW_HEIGHT_PX;
    viewport.scrollTop = Math.min(top, Math.max(viewport.scrollTop, top + ROW_HEIGHT_PX - viewport.clientHeight));
    scrollTop = viewport.scrollTop;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the focus) -->
<div
  class="viewport"
  role="group"
  tabindex="0"
  aria-label={t("sell-lines")}
  onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
  {@attach scrollToSelection}
>
  <ol style:height="{lines.length * ROW_HEIGHT_PX}px" style:padding-top="{firstIndex * ROW_HEIGHT_PX}px">
    {#each lines.slice(firstIndex, firstIndex + renderedCount) as line, offset (firstIndex + offset)}
      {const index = $derived(firstIndex + offset)}
      <CartLine
        {line}
        {index}
        {cartStore}
        height={ROW_HEIGHT_PX}
        selected={!isPaying && index === cartStore.selectedIndex}
        {onedit}
      />
    {/each}
  </ol>
</div>

<style>
  .viewport {
    flex: 1;
    overflow-y: auto;
    overflow-anchor: none;
    outline-offset: -2px;
    contain: strict;
  }
</style>
