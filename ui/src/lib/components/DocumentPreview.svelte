<!-- @component Renders a document from the core, such as a receipt, a shift report or a statement, as it prints. -->
<script lang="ts">
  import type { Document } from "@/lib/api";

  /** The blank modules that a scanner needs on each side of a barcode. */
  const QUIET_ZONE = 10;

  let { document }: { document: Document } = $props();

  /** `bars` alternates bar and space widths, so it is also an SVG dash pattern. */
  const getBarcodeWidth = (bars: number[]): number => bars.reduce((sum, width) => sum + width, 0);
</script>

<article class="paper">
  {#each document.blocks as block, index (index)}
    {#if block.type === "text"}
      <p class={[`${block.size}-text`, { bold: block.bold }]} style:text-align={block.align}>{block.text}</p>
    {:else if block.type === "row"}
      <p class={[`pair ${block.size}-text`, { bold: block.bold }]}>
        <span class="grow">{block.left}</span>
        <span class="right">{block.right}</span>
      </p>
    {:else if block.type === "rule"}
      <hr />
    {:else if block.type === "gap"}
      <div class="gap"></div>
    {:else if block.type === "logo"}
      <!-- Browsers detect the image type from its bytes, so a JPEG also works. -->
      <img src="data:image/png;base64,{block.image}" alt="" />
    {:else}
      {const width = $derived(getBarcodeWidth(block.bars))}
      <svg viewBox="{-QUIET_ZONE} 0 {width + 2 * QUIET_ZONE} 2" preserveAspectRatio="none" aria-hidden="true">
        <path d="M0 1H{width}" stroke="currentColor" stroke-width="2" stroke-dasharray={block.bars.join(" ")} />
      </svg>
      <p class="small-text caption">{block.text}</p>
    {/if}
  {/each}
</article>

<style>
  .paper {
    flex: none;
    width: 100%;
    max-width: 360px;
    margin-inline: auto;
    padding: 20px;
    border-radius: 4px;
    background: var(--document-background);
    box-shadow:
      0 0 0 1px var(--border),
      0 2px 8px rgb(14 22 19 / 8%);
    color: var(--document-text);
    font-size: var(--text-s);
    overflow-wrap: anywhere;
  }

  p {
    white-space: pre-wrap;
  }

  .pair {
    display: flex;
    gap: var(--space-3);
  }

  .right {
    max-width: 65%;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }

  .small-text {
    font-size: 0.87em;
  }

  .large-text {
    font-size: 1.4em;
  }

  .bold {
    font-weight: 680;
  }

  .caption {
    text-align: center;
  }

  hr {
    margin: 6px 0;
    border: 0;
    border-top: 1px dashed var(--border-strong);
  }

  .gap {
    height: 0.7em;
  }

  img {
    display: block;
    max-width: 60%;
    max-height: 96px;
    margin: 0 auto var(--space-2);
  }

  svg {
    display: block;
    width: 100%;
    height: 44px;
    margin-block: var(--space-1);
    shape-rendering: crispEdges;
  }
</style>
