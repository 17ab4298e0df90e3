# shellcheck shell=bash
# Completion for bedside and bedside-fit. It asks the program, so it follows the installed models.

_bedside_words() {
    local program=$1 current=$2 previous=$3 command='' word usages
    usages=$("$program" --help 2>/dev/null | sed -n 's/^  bedside[-a-z]*\( .*\)/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word =~ ^[a-z]+$ && $'\n'$usages =~ $'\n'"$command $word"( |$'\n'|$) ]] &&
            command+=" $word"
    done

    if [[ $previous == --units ]]; then
        echo si us
    elif [[ $current == -* ]]; then
        # shellcheck disable=SC2086 # the command's words are letters only
        "$program" $command --help | sed -n 's/^  \(-.,\)\{0,1\} *\(--[-a-z]*\).*/\2/p'
    else
        [[ $previous == -* ]] || sed -n "s/^$command \([a-z]\+\)\( .*\)\{0,1\}$/\1/p" <<<"$usages"
        if [[ $previous == --model || $previous == models || $previous == revert ]]; then
            "${program%-fit}" models 2>/dev/null | sed -n '/^$/q; s/^\([a-z0-9][-a-z0-9]*\) .*/\1/p'
        elif [[ $command == ' score' && $current && $previous != = ]]; then
            "$program" score --template | tr , '\n' | sed '/^id$/d; s/ (.*//; s/\r//; s/$/=/'
        fi
    fi
}

_bedside() {
    mapfile -t COMPREPLY < <(compgen -W "$(_bedside_words "$@")" -- "$2")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
}

complete -o default -F _bedside bedside bedside-fit
