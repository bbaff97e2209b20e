# shellcheck shell=ksh disable=SC2154,SC2086
# Runs on the device, in the mksh that goes on to become the recorder. It keeps a program stopped from
# its start until the recorder is ready. Given are:
#
#   name                    what pidof calls the program
#   name_head, name_tail    what the kernel may call it
#   ready_test, ready_file  arguments of `test`, which succeeds once the recorder is ready
#   log_file                gets the lines "caught PID LAST_ABSENT STOPPED", "held PID..." and "gave-up"
#
# What runs in the background is orphaned, because simpleperf ends as soon as any child of its own does.
# `read` is not used on a process's files: if that dies meanwhile, Android 7's retries for ever.

read_stat() {
    stat=$(<"/proc/$1/stat")
    [[ -n $stat ]] || return
    set -- ${stat##*') '}
    state=$1 parent=$2 group=$3 terminal=$5
}

# A shell that saw its job stop would take the terminal from it, and the kernel hangs up a stopped job
# whose leader exits. So on a terminal the job and all above it stop first, and go on last.
# This fails for the programs that this script runs.
find_above() {
    to_stop=$* to_continue=$*
    read_stat $1 || return 0
    [[ $group != "$own_group" ]] || return
    [[ $terminal != 0 ]] || return 0
    above=-$group its_terminal=$terminal
    read_stat $group
    while [[ $terminal = "$its_terminal" ]]; do
        to_stop="$above $to_stop" to_continue+=" $above" above=$parent
        read_stat $above || break
    done
}

awaits_recorder() {
    ! test $ready_test "$ready_file" && kill -0 $$
}

release() {
    tries=0
    while awaits_recorder && ((tries++ < 500)); do sleep 0.01; done
    ((tries <= 500)) || echo gave-up >>"$log_file"
    kill -CONT -- $to_continue
}

# For all that pidof has found, caught or not. What lets them go on outlives the connection.
hold() {
    echo "held $*" >>"$log_file"
    find_above "$@"
    (
        trap '' HUP
        release >/dev/null &
    )
    kill -STOP -- $to_stop
} 2>/dev/null

# Other programs can have the same name in the kernel, so pidof is asked. It knows a program only once
# that is loaded, which it is by the time that the signal has stopped it.
is_wanted() {
    tries=0
    while read_stat $1 && [[ $state = [RSD] ]] && ((tries++ < 500)); do sleep 0.002; done
    [[ " $(pidof "$name") " = *" $1 "* ]]
}

catch() {
    [[ $passed_over != *" $1 "* ]] || return
    passed_over+=" $1 "
    find_above $1 || return
    kill -STOP -- $to_stop
    stopped=$EPOCHREALTIME
    if is_wanted $1; then
        echo "caught $1 $absent $stopped" >>"$log_file"
        release
        exit
    fi
    kill -CONT -- $to_continue
}

if read -r </proc/loadavg; then
    find_newest() { read -r _ _ _ _ newest </proc/loadavg; }
else # Android 9 keeps that file from the shell.
    find_newest() {
        : &
        newest=$! probe=$!
        wait
    }
fi 2>/dev/null

# Leaves in $alive those that still exist, or may yet: an id is taken before its folder appears.
look_at() {
    alive=''
    for id; do
        comm=$(<"/proc/$id/comm")
        if [[ -n $comm ]]; then
            [[ $comm != "$name_head" && $comm != "$name_tail" ]] || catch $id
        elif ((id < newest - 3 || id > newest)); then
            continue
        fi
        alive+=" $id"
    done
}

# A new process soon runs its program, but a shell can turn into one at any age.
forget_the_old() {
    for id in $old; do [[ ! /proc/$id/exe -ef /proc/$$/exe ]] || shells+=" $id"; done
    old=$young young=''
}

# Running pidof or sleep takes hundredths of a second, so this loop has built-in commands alone.
watch() {
    exec <>/proc/self/fd/0 || exit # The pipe now has a writer, who never writes.
    sleep() { read -rt $1; }
    renice -n -20 -p $BASHPID
    while awaits_recorder; do
        absent=$looked looked=$EPOCHREALTIME id=$newest
        find_newest
        while ((id++ < newest)); do ((id == probe)) || young+=" $id"; done
        look_at $young
        young=$alive
        look_at $old
        old=$alive
        look_at $shells
        shells=$alive
        ((++looks % 128)) || forget_the_old
        sleep 0.0002
    done
}

read_stat $$ 2>/dev/null
own_group=$group looked=$EPOCHREALTIME looks=0 probe=0 young='' old='' passed_over=''
find_newest
shells=$(pidof sh)
(
    trap '' HUP
    : | watch &
) >/dev/null 2>&1
