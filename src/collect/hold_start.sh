# shellcheck shell=ksh disable=SC2154,SC2086
# Runs on the device, in the mksh that goes on to become the recorder. It keeps a program stopped from
# its start until the recorder is ready. Given are:
#
#   name                    what pidof calls the program
#   name_head, name_tail    what the kernel may call it
#   ready_test, ready_file  arguments of `test`, which succeeds once the recorder is ready
#   times_file              is told when the program was last absent, and when it was stopped
#
# What runs in the background is orphaned, because simpleperf ends as soon as any child of its own does.

awaits_recorder() {
    ! test $ready_test "$ready_file" && kill -0 $$
}

# An interactive shell that saw its job stop would take the terminal from it. So the shells above a
# process stop before it, from the outermost in, and go on after it. This script's own are left be.
stop() {
    shells='' outermost_first='' above=$1
    while read -rn 48 stat <"/proc/$above/stat"; do
        if [[ $above != "$1" ]]; then
            [[ $stat = "$above (sh) "* ]] || break
            [[ $above != "$$" ]] || return
            shells+=" $above" outermost_first="$above $outermost_first"
        fi
        above=${stat##*') '? }
        above=${above%% *}
    done
    [[ -z $shells ]] || kill -STOP $outermost_first
    kill -STOP "$@"
}

# It gives up after five seconds or so, and its callers outlive the connection.
release() {
    tries=0
    while awaits_recorder && ((tries++ < 500)); do sleep 0.01; done
    kill -CONT "$@" $shells
}

# For whatever pidof has found, caught or not.
hold() {
    trap '' HUP
    stop "$@"
    (release "$@" >/dev/null &)
    trap - HUP
} 2>/dev/null

# Other programs can have the same name in the kernel, so pidof is asked. It knows a program only once
# that is loaded, which it is by the time that the signal has stopped it.
is_wanted() {
    tries=0
    while read -rn 48 stat <"/proc/$1/stat" && [[ $stat = *') '[RSD]' '* ]] && ((tries++ < 500)); do
        sleep 0.002
    done
    [[ " $(pidof "$name") " = *" $1 "* ]]
}

catch() {
    if stop $1 && stopped=$EPOCHREALTIME && is_wanted $1; then
        echo "$absent $stopped" >"$times_file"
        release $1
        exit
    fi
    kill -CONT $1 $shells
}

if read -r </proc/loadavg; then
    find_newest() { read -r _ _ _ _ newest </proc/loadavg; }
else # Android 9 keeps that file from the shell.
    find_newest() {
        : &
        newest=$!
        wait
    }
fi 2>/dev/null

# Running pidof or sleep takes hundredths of a second, so this uses built-in commands alone. It looks
# at each new id some hundreds of times, and at shells for good: they can become a program at any age.
watch() {
    exec <>/proc/self/fd/0 || exit # The pipe now has a writer, who never writes.
    renice -n -20 -p $BASHPID
    sleep() { read -rt $1; }
    looks=0 ageing=$newest
    while awaits_recorder; do
        absent=$looked looked=$EPOCHREALTIME id=$newest kept=''
        ((looks++ % 256)) || too_old=$ageing ageing=$newest
        find_newest
        while ((id++ < newest)); do watched+=" $id"; done
        for id in $watched; do
            if ! read -r comm <"/proc/$id/comm"; then
                ((id < newest - 3)) || kept+=" $id" # An id is taken before its folder appears.
            elif [[ $comm = "$name_head" || $comm = "$name_tail" ]]; then
                catch $id
            elif [[ $comm = sh ]] || ((id > too_old)); then
                kept+=" $id"
            fi
        done
        watched=$kept
        sleep 0.0002
    done
}

looked=$EPOCHREALTIME
find_newest
watched=$(pidof sh)
(
    trap '' HUP
    : | watch &
) >/dev/null 2>&1
