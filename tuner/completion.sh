# shellcheck shell=bash
# Bash's completion for gftune, which answers from its own tables.
_gftune() {
  mapfile -t COMPREPLY < <("$1" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _gftune gftune
