# shellcheck shell=bash
# Sets up a Wine prefix of the checks' own, in the folder `target`. Read it from the repository's root.
export WINEPREFIX=${target:?}/wine
export WINEDEBUG=-all
# Without these, a new prefix offers to download Mono and Gecko, and adds entries to the user's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Wine reads the names of files in the locale's encoding.
export LC_ALL=C.UTF-8

if [ ! -d "$WINEPREFIX" ]; then
  wine wineboot --init
  wineserver --wait
fi
random_library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$random_library" ]; then
  x86_64-w64-mingw32-gcc -shared .ci/wine/random.c -o "$random_library" -ladvapi32
fi
