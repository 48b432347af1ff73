_dm4f() {
	local IFS=$'\n' word words=()
	# bash splits --flag=value in three.
	for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
		[[ $word == = ]] || words+=("$word")
	done
	COMPREPLY=($(dm4f completion bash -- "${words[@]}" "${COMP_WORDS[COMP_CWORD]#=}"))
}
complete -o default -F _dm4f dm4f
