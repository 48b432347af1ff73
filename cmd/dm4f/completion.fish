function __dm4f_choices
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    dm4f completion fish -- $words[2..] "$partial" | string match -r '.+'
end
complete -c dm4f -n '__dm4f_choices >/dev/null' -f -a '(__dm4f_choices)'
