# shellcheck shell=bash
# kubectl's completion script asks for this one function of the bash-completion package, which may
# not be installed. It splits the line at spaces only, so that key=value:effect is one word.
_get_comp_words_by_ref() {
  local line=${COMP_LINE:0:COMP_POINT}
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  cword=$((${#words[@]} - 1))
  # shellcheck disable=SC2034 # the caller reads them
  cur=${words[cword]} prev=${words[cword - 1]}
}

# Loaded at the first Tab, so that the prompt appears at once.
_ckalab_load_completion() {
  local program
  for program in kubectl ckalab helm; do
    complete -r "$program"
    eval "$("$program" completion bash 2>/dev/null)"
  done
  complete -o default -F __start_kubectl k
  return 124
}
complete -F _ckalab_load_completion kubectl k ckalab helm
