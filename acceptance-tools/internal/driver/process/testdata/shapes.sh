#!/bin/sh
# shapes.sh PID_FILE root SHAPE exit|hang grows a process tree that is hard to end, prints "started" once the tree
# stands, and then exits or hangs. The other processes are this script too, with another role in place of root.
# Each adds its id to PID_FILE, and ends by itself within about a minute.
pid_file=$1
role=$2
echo $$ >>"$pid_file"

say_ready() { : >"$pid_file.ready"; }
play() { sh "$0" "$pid_file" "$@"; }
play_in_new_session() { setsid --wait sh "$0" "$pid_file" "$@"; }
spawn_in_new_session() { setsid sh "$0" "$pid_file" "$@" & }

# grow SHAPE starts the root's descendants.
grow() {
  case $1 in
    background) (exec >/dev/null 2>&1; play sleeper) & ;;
    session) spawn_in_new_session sleeper >/dev/null 2>&1 ;;
    daemon) play_in_new_session parent-that-exits >/dev/null 2>&1 ;;
    ignores-term) play sleeper-that-ignores-term >/dev/null 2>&1 & ;;
    orphan-holds-pipe) play parent-that-exits ;;
    daemon-holds-pipe) play_in_new_session parent-that-exits ;;
    stopped) play stopper >/dev/null 2>&1 & ;;
    no-environment) play_in_new_session parent-that-clears-the-environment >/dev/null 2>&1 ;;
    respawning) spawn_in_new_session respawner 2000 >/dev/null 2>&1 ;;
    wide) for _ in $(seq 150); do spawn_in_new_session sleeper >/dev/null 2>&1; done ;;
  esac
}

case $role in
  root)
    shape=$3
    ending=$4
    grow "$shape"
    until [ -e "$pid_file.ready" ]; do sleep 0.01; done
    echo started
    if [ "$ending" = hang ]; then exec sleep 60; fi
    ;;
  sleeper)
    say_ready
    exec sleep 60
    ;;
  sleeper-that-ignores-term)
    trap '' TERM
    say_ready
    exec sleep 60
    ;;
  stopper)
    say_ready
    kill -STOP $$
    ;;
  parent-that-exits)
    sh "$0" "$pid_file" sleeper &
    ;;
  parent-that-clears-the-environment)
    env -i /bin/sh "$0" "$pid_file" sleeper &
    ;;
  respawner)
    lives_left=$3
    trap '' TERM
    say_ready
    if [ "$lives_left" -gt 0 ]; then
      sleep 0.02
      spawn_in_new_session respawner $((lives_left - 1))
    fi
    ;;
esac
