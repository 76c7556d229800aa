#!/bin/sh
# Usage: fuzz.sh FIRST_SEED COUNT TEST...
# Runs each test, a C program or a Node file, once for each seed. Every failure is listed, with the
# command that repeats it and a file that holds its output.
set -eu
first=$1 last=$(($1 + $2 - 1))
shift 2
mkdir -p build/fuzz
status=0
for seed in $(seq "$first" "$last"); do
  echo "FUZZ_SEED=$seed"
  for test in "$@"; do
    case $test in
      *.js) run="node --test $test" ;;
      *) run=$test ;;
    esac
    log=build/fuzz/$(basename "$test")-$seed.log
    if FUZZ_SEED=$seed $run >"$log" 2>&1; then
      rm "$log"
    else
      echo "  FAILED: FUZZ_SEED=$seed $run (see $log)"
      status=1
    fi
  done
done
exit $status
