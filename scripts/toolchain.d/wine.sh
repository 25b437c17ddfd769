# A Wine prefix in which Go's programs start. Go asks bcryptprimitives.dll for random bytes, and Wine 8 has none.
find_wine() {
  debian wine wine wine64 >/dev/null
  cached wine-prefix make_prefix
  echo
}

make_prefix() {
  local compiler
  compiler=$(debian x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32) || return
  WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' wineboot --init || return
  "$compiler" -shared -x c -o "$1/drive_c/windows/system32/bcryptprimitives.dll" - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C
}
