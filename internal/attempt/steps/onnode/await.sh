# shellcheck shell=bash
# Waits for setup.sh, and prints the programs that it lacked, and then the first thing that a lab's node did not allow.
while [[ -e ${work:?}/running ]] && ((SECONDS < ${patience:?})); do sleep 0.1; done
echo "$(list_missing) "
cat "$work"/{background.log,print*} 2>/dev/null | grep -am 1 -e 'Read-only file system' -e 'Operation not permitted' -e "ckalab's stand-in" || true
