# The commands of the stand-in device's shell that are not like this machine's.

whoami() { cat "$DEVICE/user"; }
uname() { cat "$DEVICE/machine"; }
getprop() { cat "$DEVICE/properties/$1" 2>/dev/null || echo; }
pidof() { cat "$DEVICE/processes/$1" 2>/dev/null; }
ps() { echo USER && cat "$DEVICE/owner"; }
monkey() { echo 4321 >"$DEVICE/processes/$2"; }
cmd() { getprop debug.generate-debug-info >"$DEVICE/compiled"; }
which() { [ -x "$1" ] || [ -x "$DEVICE/root/system/bin/$1" ]; }
run-as() { "${@:2}"; }

setprop() {
    if [ -n "$2" ]; then echo "$2" >"$DEVICE/properties/$1"; else rm "$DEVICE/properties/$1"; fi
}

pm() {
    local name
    for name in $(cd "$DEVICE/packages" && compgen -G "*${*: -1}*"); do
        echo "package:$name versionCode:42"
    done
}

am() {
    case $1 in
    get-current-user) echo 0 ;;
    force-stop) [ -e "$DEVICE/stubborn" ] || rm -f "$DEVICE/processes/$2" ;;
    start) [[ $3 != *Missing ]] || echo "Error: Activity class {$3} does not exist." >&2 ;;
    esac
}

# Only the stand-in recorder is a real process, so nothing else is ever sent a signal.
kill() {
    if [ "$1" = -9 ]; then
        rm "$DEVICE"/processes/*
    elif grep -qsF "$DEVICE" "/proc/$2/cmdline"; then
        builtin kill "$@"
    fi
}
