# GNU time, which reports a command's peak memory.
find_time() { debian /usr/bin/time time; }
