# Bash completion for id3. Flags and their choices are read from --help, so they cannot go out of date.
_id3() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} offers=
    if ((COMP_CWORD == 1)); then
        offers="train describe predict classify evaluate refit compare drift show regress --help --version"
    elif [[ $word == -* ]]; then
        offers=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -E '^ +-' | grep -oE -- '--[a-z0-9-]+')
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        offers=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- "$before [a-z-]+(\|[a-z-]+)+" | cut -d' ' -f2 | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}
complete -o default -F _id3 id3
