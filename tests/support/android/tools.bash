# The commands of the stand-in device's shell that are not like this machine's.

# Ten times Android's version.
release() {
    local major minor
    IFS=. read -r major minor _ <"$DEVICE/properties/ro.build.version.release"
    echo $((10 * major + minor))
}

# Prints "flag" or "value" if that release's simpleperf takes the option; with a third argument, if
# its simpleperf_app_runner does.
option_kind() {
    local option kind first last runner_first runner_last
    while read -r option kind first last runner_first runner_last; do
        [ "$option" = "$1" ] || continue
        [ -z "${3-}" ] || first=$runner_first last=$runner_last
        ((first <= $2 && $2 <= last)) && echo "$kind" && return
    done <"$STAND_INS/options"
    return 1
}

refuse() {
    echo "$1" >&2
    return 1
}

# Whether the user may not read the file: it is listed in $DEVICE/private.
is_private() { [ "$(whoami)" != root ] && grep -qsxF "$1" "$DEVICE/private"; }

whoami() { if [ -n "${IN_SU-}" ]; then echo root; else cat "$DEVICE/user"; fi; }
uname() { cat "$DEVICE/machine"; }
getprop() { cat "$DEVICE/properties/$1" 2>/dev/null || echo; }
pidof() { cat "$DEVICE/processes/$1" 2>/dev/null; }
ps() { (($(release) >= 80)) && echo USER && cat "$DEVICE/owner"; }
monkey() { echo 4321 >"$DEVICE/processes/$2"; }
cmd() { getprop debug.generate-debug-info >"$DEVICE/compiled"; }
which() { [ -x "$1" ] || [ -x "$DEVICE/root/system/bin/$1" ]; }
sh() { bash "$@"; }
chown() { [ "$(whoami)" = root ] && sed -i "\|^$2\$|d" "$DEVICE/private"; }
md5sum() { ! is_private "$1" && command md5sum "$1"; }

cp() {
    if is_private "${*: -2:1}"; then refuse "cp: Permission denied"; else command cp "$@"; fi
}

su() {
    case $(cat "$DEVICE/su" 2>/dev/null):$1 in
    magisk:-c) IN_SU=1 bash -c "$2" ;;
    aosp:0) IN_SU=1 "${@:2}" ;;
    aosp:*) refuse "su: invalid uid/gid '$1'" ;;
    denied:*) refuse "Permission denied" ;;
    *) refuse "su: inaccessible or not found" ;;
    esac
}

run-as() {
    grep -qsx debuggable "$DEVICE/packages/$1" || refuse "run-as: package not debuggable: $1" || return
    "${@:2}"
}

simpleperf_app_runner() {
    local type option
    (($(release) >= 100)) || refuse "simpleperf_app_runner: not found" || return
    type=$(cat "$DEVICE/packages/$1")
    if [ "$2" = --show-app-type ]; then
        (($(release) >= 120)) || refuse "cmd isn't allowed: $2" || return
        echo "${type:-non_profileable}"
        return
    fi
    for option in "${@:3}"; do
        option_kind "$option" "$(release)" runner >/dev/null ||
            refuse "arg isn't allowed: $option" || return
    done
    [ -n "$type" ] || refuse "package isn't profileable from shell: $1" || return
    [ "$2" = record ] || refuse "No threads to monitor."
}

setprop() {
    if [ -n "$2" ]; then echo "$2" >"$DEVICE/properties/$1"; else rm "$DEVICE/properties/$1"; fi
}

pm() {
    local name version
    if [ "$1" = path ]; then
        sed 's/^/package:/' "$DEVICE/apks/$2" 2>/dev/null
        return
    fi
    if [ "$3" = --show-versioncode ]; then
        (($(release) >= 80)) || refuse "Error: Unknown option: $3" || return
        version=" versionCode:42"
    fi
    for name in $(cd "$DEVICE/packages" && compgen -G "*${*: -1}*"); do
        echo "package:$name$version"
    done
}

am() {
    case $1 in
    get-current-user) echo 0 ;;
    force-stop) [ -e "$DEVICE/stubborn" ] || rm -f "$DEVICE/processes/$2" ;;
    start) [[ $3 != *Missing ]] || echo "Error: Activity class {$3} does not exist." >&2 ;;
    esac
}

# Only the stand-in recorder is a real process, so nothing else is ever sent a signal. The shell
# user's processes are listed in $DEVICE/own_pids.
kill() {
    local pid
    [ "$2" != -- ] || set -- "$1" "${@:3}"
    for pid in "${@:2}"; do
        if grep -qsF "$DEVICE" "/proc/$pid/cmdline"; then
            [ "$(whoami)" = root ] || ! grep -qsxz IN_SU=1 "/proc/$pid/environ" || return
            builtin kill "$1" "$pid" || return
        elif [[ -e $DEVICE/live && $1 = -0 ]]; then
            builtin kill -0 "$pid" || return
        elif [ "$1" = -9 ]; then
            rm "$DEVICE"/processes/*
        else
            [ "$(whoami)" = root ] || grep -qsx "$pid" "$DEVICE/own_pids" || return
            [ "$1" = -0 ] || echo "$1 $pid" >>"$DEVICE/signals"
        fi
    done
}
