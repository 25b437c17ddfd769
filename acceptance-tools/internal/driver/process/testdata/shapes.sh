#!/bin/sh
# shapes.sh REGISTER ROLE [ARG] grows a process tree that is hard to end. Each process adds its id to REGISTER, and
# ends by itself within a minute. The role `root SHAPE exit|hang` prints "started" once the tree stands.
register=$1 role=$2
echo $$ >>"$register"
up() { : >"$register.up"; }
rest() { up; exec sleep 60; }
as() { sh "$0" "$register" "$@"; }
detached() { setsid sh "$0" "$register" "$@" & }

case $role in
  rest) rest ;;
  deaf) trap '' TERM; rest ;;
  frozen) up; kill -STOP $$ ;;
  parent) sh "$0" "$register" rest & ;;
  bare-parent) env -i /bin/sh "$0" "$register" rest & ;;
  hop)
    trap '' TERM
    up
    if [ "$3" -gt 0 ]; then sleep 0.02; detached hop $(($3 - 1)); fi ;;
  root)
    case $3 in
      background) exec 3>&1 >/dev/null 2>&1; as rest 3>&- & exec >&3 ;;
      session) detached rest >/dev/null 2>&1 ;;
      daemon) setsid --wait sh "$0" "$register" parent >/dev/null 2>&1 ;;
      ignores-term) as deaf >/dev/null 2>&1 & ;;
      orphan-holds-pipe) as parent ;;
      daemon-holds-pipe) setsid --wait sh "$0" "$register" parent ;;
      stopped) as frozen >/dev/null 2>&1 & ;;
      no-environment) setsid --wait sh "$0" "$register" bare-parent >/dev/null 2>&1 ;;
      respawning) detached hop 2000 >/dev/null 2>&1 ;;
      wide) for _ in $(seq 150); do detached rest >/dev/null 2>&1; done ;;
    esac
    until [ -e "$register.up" ]; do sleep 0.01; done
    echo started
    if [ "$4" = hang ]; then exec sleep 60; fi ;;
esac
