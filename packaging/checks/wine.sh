# shellcheck shell=bash
# A new Wine prefix that can run Rust programs.

export WINEPREFIX=$WORK/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Without these, Wine offers to download Mono and Gecko, and writes menu entries into the real home directory.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# Wine links the user's desktop and documents to those in $HOME.
wine() {
    HOME=$WORK/home command wine "$@"
}

create_wine_prefix() {
    mkdir "$WINEPREFIX" "$WORK/home"
    wine winecfg -v win10 >/dev/null 2>&1
    wineserver --wait
    wineserver --persistent
    # Wine's services inherit the first program's output, and would hold a pipe open.
    wine wineboot >/dev/null 2>&1
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" packaging/checks/bcryptprimitives.c
}
