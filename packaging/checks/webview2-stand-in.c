/* A stub of Microsoft's WebView2 installer: given /silent /install, it writes the same registry value. */
#include <string.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count != 3 || strcmp(arguments[1], "/silent") || strcmp(arguments[2], "/install")) return 1;
    const char *key = "Software\\Microsoft\\EdgeUpdate\\Clients\\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}";
    return RegSetKeyValueA(HKEY_CURRENT_USER, key, "pv", REG_SZ, "1.2.3.4", sizeof "1.2.3.4");
}
