<!-- @component A hosted server's address and credentials. -->
<script lang="ts">
  import type { CommandArgs } from "@/lib/api";
  import { TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { account = $bindable() }: { account: CommandArgs<"sign_in"> } = $props();
</script>

<TextField label={t("account-address")} placeholder="https://" inputmode="url" required bind:value={account.address} />
<TextField label={t("account-login")} autocapitalize="off" required bind:value={account.login} />
<TextField label={t("account-password")} type="password" required bind:value={account.password} />
